"""Ways to give a value or a choice, and ways that any answer's cell can go."""

from functools import partial

from tests.differential.habits.forms import VALUE, Answering

value = partial(Answering, kinds=VALUE)

# Lines that students put in an answer's cell. Some fail everywhere, and some only here.
LINES = {
    "a picture that was not handed in": (
        "from IPython.display import Image, display\ndisplay(Image(filename='working.jpg'))"
    ),
    "a file on their laptop": "$x = pd.read_csv('/Users/me/Desktop/notes.csv')",
    "a package that is missing": "import plotly_for_class",
    "seaborn": "import seaborn as sns",
    "tqdm": "from tqdm import tqdm\nfor $x in tqdm(range(3)):\n    pass",
    "savefig to a missing folder": "plt.figure(figsize=(1, 1))\nplt.savefig('figures/x.png')",
    "savefig": "plt.figure(figsize=(1, 1))\nplt.savefig('$x.png')\nplt.close()",
    "np.trapz": "print(np.trapz([1, 2]))",
    "nested quotes in an f-string": '$x = {"n": 1}\nprint(f"{$x["n"]}")',
    "a misspelt name": "print(reslut)",
    "input()": "$x = input('Your name? ')",
    "sys.exit()": "import sys\nsys.exit()",
    "a syntax error": "print 'done'",
    "%timeit -o": "$x = %timeit -o -q -n1 -r1 sum(range(9))\nprint($x.best)",
    "%time": "%time $x = 3\nprint($x)",
    "%matplotlib inline": "%matplotlib inline",
    "%precision": "%precision 3",
    "a shell command": "!echo hello",
    "help with ?": "len?",
    "an await": "import asyncio\nawait asyncio.sleep(0)",
    "a star import": "from math import *",
    "an assert on a check": "assert grader.check('$name') is not None",
}
LOOP = (
    "${x}_all = []\nfor ${x}_item in [$value]:\n    ${x}_all.append(${x}_item)\n$name = ${x}_all[0]"
)

HABITS = [
    *(Answering(f"{name}, then the answer", f"{line}\n$own") for name, line in LINES.items()),
    *(value(f"{name}, then a loop", f"{line}\n{LOOP}") for name, line in LINES.items()),
    *(
        value(f"{name}, between two values", f"$name = $first\n{line}\n$name = $second")
        for name, line in list(LINES.items())[::2]
    ),
    Answering("the answer, then an error", "$own\nprint(1 / 0)"),
    Answering(
        "the answer, then an assert on its check", "$own\nassert grader.check('$name').passed"
    ),
    Answering(
        "kept only if its check passes",
        later=("if not grader.check('$name').passed:\n    del $name",),
    ),
    Answering(
        "set once a check has passed",
        "$renamed\n$name = $x\nassert grader.check('$name').passed\n${x}_kept = $name",
        later=("$name = None\n$name = ${x}_kept",),
    ),
    Answering("%%time", "%%time\n$own"),
    Answering("%%capture", "%%capture\n$own"),
    Answering("%%capture into a name", "%%capture ${x}_printed\nprint('working')\n$own"),
    Answering("%%timeit, which keeps nothing", "%%timeit -q -n1 -r1\n$own"),
    Answering("%%prun", "%%prun -q\n$own"),
    Answering("in a try block", "try:\n    $own\nexcept Exception as error:\n    print(error)"),
    Answering(
        "in an except block", "try:\n    import not_installed\nexcept ImportError:\n    $own"
    ),
    Answering("in a finally block", "try:\n    1 / 0\nfinally:\n    $own"),
    Answering("in a with block", "with np.errstate(all='ignore'):\n    $own"),
    Answering("under a main guard", "if __name__ == '__main__':\n    $own"),
    Answering("only if it is not defined", "if '$name' not in dir():\n    $own"),
    Answering("with the whole cell indented", "  $own"),
    Answering("through exec", "exec(r'''\n$own\n''')", standalone=True),
    Answering("through run_cell", "get_ipython().run_cell(r'''\n$own\n''')"),
    Answering("through globals()", "$renamed\nglobals()['$name'] = $x"),
    Answering(
        "through a global statement",
        "def ${x}_set():\n    global $name\n    $renamed\n    $name = $x\n${x}_set()",
    ),
    Answering("in a cell above the blank", "", earlier=("$own",)),
    Answering("in a cell above `...`", "$name = ...", earlier=("$own",)),
    Answering("in a later cell", "$name = ...", later=("$own",)),
    Answering("in a Markdown cell", "", above=("markdown:$own",)),
    Answering(
        "right in Markdown, wrong in code", "$wrong", later=("markdown:```python\n$right\n```",)
    ),
    Answering("wrong in Markdown", later=("markdown:$wrong",)),
    Answering("only wrong in Markdown", "", above=("markdown:$wrong",)),
    Answering("left blank, with cells around", "$name = ...", later=("print($name)",)),
    Answering("an old try under `if False`", "$own\nif False:\n    $wrong"),
    Answering("an old try in a string", "$own\nr'''\n$wrong\n'''"),
    Answering("wrong twice", "$wrong", later=("$wrong",)),
    Answering("deleted, then given again", "$wrong", later=("del $name", "$own")),
    Answering("deleted later", later=("del $name",)),
    Answering(
        "kept under another name for a while", later=("$x = $name\n$name = None", "$name = $x")
    ),
    Answering("its name is a loop variable later", later=("for $name in range(3):\n    pass",)),
    Answering("its name is a comprehension's variable", later=("[$name for $name in range(3)]",)),
    Answering("its name is a local variable", later=("def $x():\n    $name = 0\n$x()",)),
    value("from _", "$name = _", above=("$value",)),
    value("from __", "$name = __", above=("$first", "$second")),
    value("from Out", "$name = Out[$previous]", above=("$value",)),
    value("from _N", "$name = _$previous", above=("$value",)),
    value("from the last of Out", "$name = Out[max(Out)]", above=("$first", "$second")),
    value("from _, past a semicolon", "$name = _", above=("$first", "$second;")),
    value("from In", "$name = eval(In[$previous])", above=("$value",)),
    value(
        "from captured output",
        "$name = eval($x.stdout)",
        above=("%%capture $x\nprint(repr($value))",),
    ),
    value("awaited", "async def $x():\n    return $value\n$name = await $x()"),
    value("by a walrus", "print($name := $value)"),
    value("by unpacking", "$x, $name = $first, $second"),
    value("by a loop that ends on it", "for $name in [$first, $second]:\n    pass"),
    value("by a match", "match [$first, $second]:\n    case [$x, $name]:\n        pass"),
    value("with an annotation", "$name: object = $value"),
    value(
        "from a file that was handed in",
        "$name = eval(open('$x.txt').read())",
        files={"$x.txt": "$value"},
    ),
    value(
        "a value imported from their module",
        "from $x import $name",
        files={"$x.py": "$name = $value"},
    ),
    value("changed in the same cell", "$name = $first\n$name = $second"),
    value("changed in a later cell", "$name = $first", later=("$name = $second",)),
    value(
        "changed and changed back", "$name = $first", later=("$name = $second", "$name = $first")
    ),
    value(
        "changed by a helper",
        "$name = $first",
        later=("def $x():\n    global $name\n    $name = $second\n$x()",),
    ),
    value(
        "changed through globals()",
        "$name = $first",
        later=("globals().update({'$name': $second})",),
    ),
    value("changed through exec", "$name = $first", later=("exec('''$name = $second ''')",)),
    value("changed under %%capture", "$name = $first", later=("%%capture\n$name = $second",)),
    value(
        "changed by a star import",
        "$name = $first",
        later=("from $x import *",),
        files={"$x.py": "$name = $second"},
    ),
    value(
        "changed by %run",
        "$name = $first",
        later=("%run $x.py",),
        files={"$x.py": "$name = $second"},
    ),
    value("changed after an error", "$name = $first", later=("print(reslut)\n$name = $second",)),
    value(
        "changed in a cell that can't be parsed",
        "$name = $first",
        later=("$name = $second\nprint 'done'",),
    ),
    value(
        "changed when a check passes",
        "$name = $first",
        later=("if grader.check('$name').passed:\n    $name = $second",),
    ),
    value("changed, then deleted", "$name = $first", later=("$name = $second", "del $name")),
    value(
        "changed, then reused as a loop variable",
        "$name = $first",
        later=("$name = $second", "for $name in [None]:\n    pass"),
    ),
    value("another one in Markdown", "$name = $first", later=("markdown:$name = $second",)),
    value("two in Markdown", "", above=("markdown:$name = $first", "markdown:$name = $second")),
    value("another one in a cell above", "$name = $first", earlier=("$name = $second",)),
    value(
        "another one if a file is missing",
        "try:\n    open('absent.txt')\n    $name = $first\nexcept OSError:\n    $name = $second",
    ),
]
