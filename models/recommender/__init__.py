"""Which courses to suggest: links between courses, and the blend that ranks by them.

Here and in models.stars, scikit-learn and Surprise are imported only once there is work for them.
A campus with few ratings refits after every few of them, and importing would be most of that.
"""
