"""Adding a stage to a module here adds it to the build.

Only a build imports these modules, so they may import any library.
"""
