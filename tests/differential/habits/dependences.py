"""State that an answer depends on, changed in ways that reading the names alone would miss."""

from tests.differential.habits.forms import Dependence

FLAG = "$x = {'on': False}"
IS_ON = "$x['on']"
TURN_ON = "$x.update(on=True)"
ZEROS = "$x = np.zeros(3)"


def flag(name, change, setup=""):
    return Dependence(name, IS_ON, f"{FLAG}\n{setup}".strip(), change)


HABITS = [
    Dependence("a constant is rebound", "$x == 500", "$x = 5", "$x = 500"),
    Dependence("a constant is added to", "$x == 6", "$x = 5", "$x += 1"),
    Dependence(
        "a constant is a loop's variable", "$x == 2", "$x = 0", "for $x in range(3):\n    pass"
    ),
    Dependence("a constant is set by a walrus", "$x == 2", "$x = 0", "[$x := n for n in range(3)]"),
    Dependence(
        "a constant is set by `with`",
        "$x == 2",
        "$x = 0",
        "import contextlib\nwith contextlib.nullcontext(2) as $x:\n    pass",
    ),
    Dependence(
        "a constant is set by a helper",
        "$x == 1",
        "$x = 0\ndef ${x}_set():\n    global $x\n    $x = 1",
        "${x}_set()",
    ),
    Dependence(
        "a constant is set by a class body",
        "$x == 1",
        "$x = 0",
        "class ${x}_Setup:\n    global $x\n    $x = 1",
    ),
    Dependence("a constant is set through globals()", "$x == 1", "$x = 0", "globals()['$x'] = 1"),
    Dependence(
        "a constant is set through vars()",
        "$x == 1",
        "$x = 0\n${x}_names = vars()",
        "${x}_names['$x'] = 1",
    ),
    Dependence("a constant is set through exec", "$x == 1", "$x = 0", "exec('$x' + ' = 1')"),
    Dependence(
        "a constant is set through __main__",
        "$x == 1",
        "$x = 0",
        "import __main__\n__main__.$x = 1",
    ),
    Dependence(
        "a constant is set through the shell", "$x == 1", "$x = 0", "get_ipython().push({'$x': 1})"
    ),
    Dependence(
        "a constant is set through __globals__",
        "$x == 1",
        "$x = 0",
        "(lambda: 0).__globals__['$x'] = 1",
    ),
    Dependence("a constant is set under %time", "$x == 1", "$x = 0", "%time $x = 1"),
    Dependence("a constant is set under %%capture", "$x == 1", "$x = 0", "%%capture\n$x = 1"),
    Dependence(
        "a constant is set before an error", "$x == 1", "$x = 0", "$x = 1\nprint(reslut)\n$x = 2"
    ),
    Dependence(
        "a constant is set in a loop that fails",
        "$x == 0",
        "$x = 5",
        "for $x in [2, 1, 0, 7]:\n    1 / $x",
    ),
    Dependence(
        "a constant survives a cell that can't be parsed",
        "$x == 1",
        "$x = 1",
        "$x = 2\nprint 'done'",
    ),
    Dependence(
        "a constant is set by a star import",
        "abs(tau - 6.283) < 0.01",
        "tau = 0",
        "from math import *",
    ),
    Dependence("a name is deleted", "'$x' not in globals()", "$x = 0", "del $x"),
    Dependence("a name is deleted by %xdel", "'$x' not in globals()", "$x = []", "%xdel $x"),
    Dependence(
        "a name is deleted by `except`",
        "'$x' not in globals()",
        "$x = 0",
        "try:\n    1 / 0\nexcept Exception as $x:\n    pass",
    ),
    Dependence(
        "an import is replaced", "$x.__name__ == 'cmath'", "import math as $x", "import cmath as $x"
    ),
    Dependence("a builtin is shadowed", "divmod == 7", "", "divmod = 7"),
    Dependence("a shadowed builtin is deleted", "callable(pow)", "pow = 2", "del pow"),
    Dependence(
        "a name is put in builtins",
        "$x == 1",
        "import builtins\nbuiltins.$x = 0",
        "builtins.$x = 1",
    ),
    flag("a change through an alias", "${x}_same['on'] = True", "${x}_same = $x"),
    flag(
        "a change through a container",
        "for ${x}_each in ${x}_all:\n    ${x}_each['on'] = True",
        "${x}_all = [$x]",
    ),
    flag(
        "a change through a helper's argument",
        "${x}_set($x)",
        "def ${x}_set(options):\n    options['on'] = True",
    ),
    flag(
        "a change through a helper's global",
        "print(${x}_set())",
        f"def ${{x}}_set():\n    {TURN_ON}",
    ),
    flag("a change through a bound method", "${x}_set(on=True)", "${x}_set = $x.update"),
    flag("a change whose result is kept", "${x}_result = " + TURN_ON),
    flag("a change in a comprehension", f"[{TURN_ON} for step in range(1)]"),
    flag("a change in an f-string", 'print(f"{' + TURN_ON + '}")'),
    flag("a change in an assert", f"assert not {TURN_ON}"),
    flag("a change in a default argument", f"def ${{x}}_unused(a={TURN_ON}):\n    pass"),
    flag("a change in an annotation", f"def ${{x}}_unused(a: {TURN_ON}):\n    pass"),
    flag("a change in a class body", f"class ${{x}}_Unused:\n    {TURN_ON}"),
    flag(
        "a change by a decorator",
        "@${x}_mark\ndef ${x}_unused():\n    pass",
        f"def ${{x}}_mark(function):\n    {TURN_ON}",
    ),
    flag(
        "a change by a subclass",
        "class ${x}_Child(${x}_Base):\n    pass",
        f"class ${{x}}_Base:\n    def __init_subclass__(cls):\n        {TURN_ON}",
    ),
    flag(
        "a change by a property",
        "${x}_thing.size",
        f"class ${{x}}_Lazy:\n    size = property(lambda self: {TURN_ON})\n${{x}}_thing = ${{x}}_Lazy()",
    ),
    flag(
        "a change when an object is shown",
        "display(${x}_thing)",
        f"class ${{x}}_Shown:\n    def __repr__(self):\n        return str({TURN_ON})\n${{x}}_thing = ${{x}}_Shown()",
    ),
    flag(
        "a change when a cell's result is shown",
        "${x}_thing",
        f"class ${{x}}_Shown:\n    def __repr__(self):\n        return str({TURN_ON})\n${{x}}_thing = ${{x}}_Shown()",
    ),
    flag(
        "a change by a generator",
        "list(${x}_steps)",
        f"${{x}}_steps = ({TURN_ON} for step in range(1))",
    ),
    flag(
        "a change by a callback",
        "pd.Series([1]).apply(${x}_set)",
        f"${{x}}_set = lambda value: {TURN_ON}",
    ),
    flag(
        "a change by a thread",
        "${x}_thread.start()\n${x}_thread.join()",
        f"import threading\n${{x}}_thread = threading.Thread(target=lambda: {TURN_ON})",
    ),
    flag("a change by a coroutine", "await ${x}_set()", f"async def ${{x}}_set():\n    {TURN_ON}"),
    flag("a change under %timeit", f"%timeit -q -n1 -r1 {TURN_ON}"),
    flag("a change under %%timeit", f"%%timeit -q -n1 -r1\n{TURN_ON}"),
    flag(
        "a change by a widget",
        "${x}_slider.value = 3",
        f"import ipywidgets\n${{x}}_slider = ipywidgets.IntSlider()\n${{x}}_slider.observe(lambda change: {TURN_ON}, 'value')",
    ),
    flag("a change by interact", f"import ipywidgets\nipywidgets.interact(lambda n=1: {TURN_ON})"),
    flag(
        "a change before a helper fails",
        "${x}_try()",
        f"def ${{x}}_try():\n    {TURN_ON}\n    raise ValueError('not finished')",
    ),
    Dependence(
        "a list grows through an alias", "len($x) == 1", "$x = ${x}_same = []", "${x}_same += [1]"
    ),
    Dependence("an item is popped", "$x == [1, 2]", "$x = [1, 2, 90]", "${x}_outlier = $x.pop()"),
    Dependence(
        "a defaultdict is read",
        "len($x) == 1",
        "from collections import defaultdict\n$x = defaultdict(int)",
        "$x['seen']",
    ),
    Dependence(
        "an array changes through a view",
        "$x[0] == 1",
        ZEROS + "\n${x}_view = $x[:2]",
        "${x}_view += 1",
    ),
    Dependence("an array is an `out` argument", "$x[0] == 1", ZEROS, "np.exp($x, out=$x)"),
    Dependence(
        "an array is a positional `out` argument", "$x[0] == 1", ZEROS, "np.exp(np.zeros(3), $x)"
    ),
    Dependence(
        "an array is changed by a library",
        "$x[0, 0] == 1",
        "$x = np.zeros((2, 2))",
        "np.fill_diagonal($x, 1)",
    ),
    Dependence(
        "a table is changed in place",
        "len($x) == 1",
        "$x = pd.DataFrame({'a': [1, None]})",
        "$x.dropna(inplace=True)",
    ),
    Dependence(
        "a model is fitted in a chain",
        "hasattr($x, 'mean_')",
        "from sklearn.preprocessing import StandardScaler\n$x = StandardScaler()",
        "${x}_scaled = $x.fit_transform([[1.0], [3.0]])",
    ),
    Dependence(
        "a model is fitted inside a pipeline",
        "hasattr($x, 'mean_')",
        "from sklearn import pipeline, preprocessing\n$x = preprocessing.StandardScaler()\n${x}_steps = pipeline.make_pipeline($x)",
        "${x}_steps.fit([[1.0], [3.0]])",
    ),
    Dependence(
        "a mutable default fills up",
        "$x() == 1",
        "def $x(item=None, seen=[]):\n    seen += [item] if item else []\n    return len(seen)",
        "$x('first')",
    ),
    Dependence(
        "a default is replaced", "$x() == 2", "def $x(n=1):\n    return n", "$x.__defaults__ = (2,)"
    ),
    Dependence(
        "a function has an attribute",
        "$x.on",
        "def $x():\n    pass\n$x.on = False",
        "setattr($x, 'on', True)",
    ),
    Dependence(
        "a closure counts",
        "$x(0) == 1",
        "def ${x}_make():\n    count = 0\n    def step(by):\n        nonlocal count\n        count += by\n        return count\n    return step\n$x = ${x}_make()",
        "$x(1)",
    ),
    Dependence(
        "a class counts its objects",
        "$x.count == 1",
        "class $x:\n    count = 0\n    def __init__(self):\n        type(self).count += 1",
        "${x}_one = $x()",
    ),
    Dependence(
        "a cache keeps an old value",
        "$x() == 1",
        "import functools\n${x}_n = 1\n@functools.cache\ndef $x():\n    return ${x}_n\nprint($x())",
        "${x}_n = 2",
    ),
    Dependence("a module gains an attribute", "hasattr(np, '$x')", "import numpy", "numpy.$x = 1"),
    Dependence(
        "a module's function is replaced",
        "math.gamma(1) == 7",
        "import math",
        "import math as $x\n$x.gamma = lambda n: 7",
    ),
    Dependence(
        "a library's class gains a method",
        "hasattr(pd.Series, '$x')",
        "",
        "type(pd.Series([1])).$x = len",
    ),
    Dependence(
        "an import has a side effect",
        "hasattr(np, '$x')",
        "with open('$x.py', 'w') as ${x}_file:\n    ${x}_file.write('import numpy\\nnumpy.$x = 1')",
        "import $x",
    ),
    Dependence(
        "a submodule is imported elsewhere",
        "hasattr(xml.dom, 'pulldom')",
        "import xml.dom",
        "from xml.dom.pulldom import parse as $x",
    ),
    Dependence(
        "NumPy's print options are set",
        "str(np.arange(50)).count('...')",
        "",
        "np.set_printoptions(threshold=40)",
    ),
    Dependence(
        "a pandas option is set",
        "pd.get_option('display.max_colwidth') == 33",
        "",
        "pd.options.display.max_colwidth = 33",
    ),
    Dependence(
        "decimal's precision is set",
        "len(str(decimal.Decimal(1) / 3)) == 5",
        "import decimal",
        "from decimal import getcontext\ngetcontext().prec = 3",
    ),
    Dependence("the environment is set", "os.getenv('$x') == '1'", "import os", "%env $x=1"),
    Dependence(
        "a file is written", "os.path.exists('$x.txt')", "import os", "open('$x.txt', 'w').close()"
    ),
    Dependence(
        "a file is rewritten", "np.load('$x.npy') == 2", "np.save('$x', 1)", "np.save('$x', 2)"
    ),
    Dependence(
        "a table is saved and read back",
        "len(pd.read_csv('$x.csv')) == 2",
        "",
        "pd.DataFrame({'a': [1, 2]}).to_csv('$x.csv')",
    ),
    Dependence(
        "a file is appended to by %%writefile",
        "'b' in open('$x.txt').read()",
        "%%writefile $x.txt\na",
        "%%writefile -a $x.txt\nb",
    ),
    Dependence(
        "a figure is saved and read back",
        "plt.imread('$x.png').shape[0] == 20",
        "",
        "plt.figure(figsize=(1, 1))\nplt.savefig('$x.png', dpi=20)\nplt.close()",
    ),
    Dependence(
        "a figure's limits are read",
        "$x[1] > 9",
        "plt.plot([0, 9], [0, 1])\n$x = plt.xlim()\nplt.close()",
    ),
    Dependence(
        "figures close when their cell ends",
        "$x == 0",
        "plt.figure(figsize=(1, 1))",
        "$x = len(plt.get_fignums())",
    ),
    Dependence(
        "a database is filled",
        "$x.execute('SELECT COUNT(*) FROM t').fetchone()[0]",
        "import sqlite3\n$x = sqlite3.connect(':memory:', check_same_thread=False)\n${x}_cursor = $x.execute('CREATE TABLE t (a)')",
        "${x}_cursor.execute('INSERT INTO t VALUES (1)')",
    ),
    Dependence(
        "a seed is set in another cell",
        "$x == np.random.RandomState(7).rand(2)[1]",
        "np.random.seed(7)\nprint(pd.Series([1]).size, np.random.rand())",
        "$x = np.random.rand()",
    ),
    Dependence(
        "a library draws from the seeded generator",
        "$x != np.random.RandomState(8).rand()",
        "np.random.seed(8)\npd.Series(range(9)).sample(3)",
        "$x = np.random.rand()",
    ),
    Dependence(
        "a name is read by a query",
        "$x == 1",
        "${x}_cut = 1",
        "$x = len(pd.DataFrame({'a': [1, 2]}).query('a > @${x}_cut'))",
    ),
    Dependence(
        "a name is read by a format string", "'{$x}'.format(**globals()) == '2'", "$x = 1", "$x = 2"
    ),
    Dependence("a name is put together", "eval('$x' + '_b') == 2", "${x}_b = 1", "${x}_b = 2"),
    Dependence(
        "a name is read by a magic", "os.getenv('$x') == '2'", "import os\n$x = 2", "%env $x={$x}"
    ),
]
