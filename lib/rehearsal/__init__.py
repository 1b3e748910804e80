"""The process in which an export runs the saved notebook afresh, as the grader will.

It shows a student what will happen, and protects their files from accidents. It is no sandbox.
"""
