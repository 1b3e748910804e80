"""The grammar of students' habits. Each module holds one family."""

from tests.differential.habits import dependences, functions, lab_specific, notebook, values

HABITS = [
    *values.HABITS,
    *functions.HABITS,
    *dependences.HABITS,
    *lab_specific.HABITS,
    *notebook.HABITS,
]
