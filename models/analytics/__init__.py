"""Course statistics: polarity, workload and GEM, the classic methods, and back-tests."""
