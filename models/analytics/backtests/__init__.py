"""Back-tests: hide some of a campus's data, fit on the rest, and compare with simpler methods.

Each returns rows of (test, method, measure, value, rows), and no rows if there is too little data.
"""
