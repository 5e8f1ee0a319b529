"""Adding a stage to a module here adds it to the build.

Each imports its models when it runs, so that a build with nothing to do is quick.
"""
