"""Ways to write, wrap, mend and spoil a function."""

from functools import partial

from tests.differential.habits.forms import FUNCTION, Answering

function = partial(Answering, kinds=FUNCTION)
in_a_file = partial(Answering, kinds=FUNCTION, standalone=True)

MODULE = "import numpy as np\n$own"
WRONG_MODULE = "import numpy as np\n$wrong"
MENDED_MODULE = "# This comment makes the size differ, so that Python compiles it again.\n" + MODULE
DECORATOR = (
    "import functools\ndef ${x}_logged(inner):\n    @functools.wraps(inner)\n"
    "    def outer(*args, **kwargs):\n        return inner(*args, **kwargs)\n    return outer"
)
CALLS = "def $name(*args, **kwargs):\n    return {}(*args, **kwargs)".format

HABITS = [
    function("mended in a later cell", "$wrong", later=("$right",)),
    function("mended in the same cell", "$wrong\n$right"),
    function("spoilt in a later cell", "$right", later=("$wrong",)),
    function("mended, then spoilt", "$wrong", later=("$right", "$wrong")),
    function("mended after an error", "$wrong", later=("print(reslut)\n$right",)),
    function("mended under %%time", "$wrong", later=("%%time\n$right",)),
    function("mended by an assignment", "$wrong", later=("$renamed", "$name = $x")),
    function(
        "mended by a lambda", "$wrong", later=("$renamed\n$name = lambda *a, **k: $x(*a, **k)",)
    ),
    function(
        "mended by a helper",
        "$wrong",
        later=("def ${x}_mend():\n    global $name\n    $own\n${x}_mend()",),
    ),
    function(
        "mended through __code__",
        "def $name():\n    pass",
        later=("$renamed\n$name.__code__ = $x.__code__\n$name.__defaults__ = $x.__defaults__",),
    ),
    function(
        "mended only if its check fails",
        "$wrong",
        later=("if not grader.check('$name').passed:\n    $right",),
    ),
    function(
        "mended by a star import",
        "$wrong",
        later=("from $x import *",),
        files={"$x.py": MODULE},
        standalone=True,
    ),
    function("its name is reused for a result", later=("$name = 0.75\nprint($name)",)),
    function(
        "its name is reused for a scorer",
        later=("from sklearn.metrics import make_scorer\n$name = make_scorer($name)",),
    ),
    function(
        "its name is reused for an import", later=("from sklearn.metrics import log_loss as $name",)
    ),
    function("wrapped later", later=(DECORATOR, "$name = ${x}_logged($name)")),
    function("wrapped around its old self", later=("$x = $name\n" + CALLS("$x"),)),
    function("decorated", "$renamed\n@${x}_logged\n" + CALLS("$x"), earlier=(DECORATOR,)),
    function("a partial", "from functools import partial\n$renamed\n$name = partial($x)"),
    function("a closure", "def ${x}_make():\n    $own\n    return $name\n$name = ${x}_make()"),
    function(
        "a static method",
        "$renamed\nclass ${x}_Tools:\n    run = staticmethod($x)\n$name = ${x}_Tools.run",
    ),
    function(
        "a callable object",
        "$renamed\nclass ${x}_Tool:\n    def __call__(self, *a, **k):\n        return $x(*a, **k)\n$name = ${x}_Tool()",
    ),
    function("a helper that comes later", CALLS("$x"), later=("$renamed",)),
    function("a helper that comes earlier", CALLS("$x"), earlier=("$renamed",)),
    function(
        "a helper that is mended",
        "def $x(*args):\n    return 0\n" + CALLS("$x"),
        later=("$renamed",),
    ),
    function("a helper that is deleted", "$renamed\n" + CALLS("$x"), later=("del $x",)),
    function(
        "a helper that is deleted, but kept as a default",
        "$renamed\ndef $name(*a, _run=$x, **k):\n    return _run(*a, **k)",
        later=("del $x",),
    ),
    function("a helper whose name is reused", "$renamed\n" + CALLS("$x"), later=("$x = 3",)),
    function("a helper found through globals()", CALLS("globals()['$x']"), later=("$renamed",)),
    function("a helper found through eval", CALLS("eval('$x')"), later=("$renamed",)),
    function(
        "a helper found through __main__",
        "import sys\n" + CALLS("getattr(sys.modules['__main__'], '$x')"),
        later=("$renamed",),
    ),
    function(
        "a helper in a table, filled later",
        "${x}_table = {}\n" + CALLS("${x}_table['best']"),
        later=("$renamed\n${x}_table['best'] = $x",),
    ),
    function(
        "a helper that a decorator registers",
        "${x}_table = []\n" + CALLS("${x}_table[-1]"),
        later=("$renamed\n@${x}_table.append\ndef ${x}_entry(*a, **k):\n    return $x(*a, **k)",),
    ),
    function(
        "a class that is mended",
        "class ${x}_Model:\n    run = print\n" + CALLS("${x}_Model.run"),
        later=("$renamed\nclass ${x}_Model:\n    run = staticmethod($x)",),
    ),
    function(
        "a method that is added later",
        "class ${x}_Model:\n    pass\n" + CALLS("${x}_Model.run"),
        later=("$renamed\n${x}_Model.run = staticmethod($x)",),
    ),
    function(
        "counts its calls",
        "$renamed\n${x}_calls = 0\ndef $name(*a, **k):\n    global ${x}_calls\n    ${x}_calls += 1\n    return $x(*a, **k)",
    ),
    function(
        "logs to a mutable default",
        "$renamed\ndef $name(*a, log=[], **k):\n    log.append($x(*a, **k))\n    return log[-1]",
    ),
    function(
        "logs to a file",
        "$renamed\ndef $name(*a, **k):\n    with open('$x.log', 'a') as log:\n        print('called', file=log)\n    return $x(*a, **k)",
    ),
    function(
        "prints and displays",
        "$renamed\ndef $name(*a, **k):\n    print(len(a))\n    display(len(a))\n    return $x(*a, **k)",
    ),
    function(
        "shows a progress bar",
        "from tqdm.auto import tqdm\n$renamed\ndef $name(*a, **k):\n    return [$x(*a, **k) for step in tqdm(range(1), disable=None)][0]",
    ),
    function(
        "runs in a thread",
        "from concurrent.futures import ThreadPoolExecutor\n$renamed\ndef $name(*a, **k):\n    with ThreadPoolExecutor(1) as pool:\n        return pool.submit($x, *a, **k).result()",
    ),
    function(
        "pickled and read back", "import pickle\n$renamed\n$name = pickle.loads(pickle.dumps($x))"
    ),
    function(
        "reads its own source",
        "import inspect\n$renamed\nassert 'def' in inspect.getsource($x)\n$name = $x",
    ),
    function("uses a shadowed builtin's old value", "$own\n$x = len\nlen = 3", later=("len = $x",)),
    function(
        "builtins shadowed, then deleted",
        "$own\nsum, abs, tuple, range = 0, 0, 0, 0",
        later=("del sum, abs, tuple, range",),
    ),
    function("np rebound, then imported again", "$own\nnp = None", later=("import numpy as np",)),
    in_a_file("imported from their module", "from $x import $name", files={"$x.py": MODULE}),
    in_a_file("called in their module", "import $x\n" + CALLS("$x.$name"), files={"$x.py": MODULE}),
    in_a_file(
        "imported when it is called",
        "def $name(*a, **k):\n    import $x\n    return $x.$name(*a, **k)",
        files={"$x.py": MODULE},
    ),
    in_a_file("imported from lib/mine.py", "from lib.$x import $name", files={"lib/$x.py": MODULE}),
    in_a_file(
        "imported from their package",
        "from $x.tools import $name",
        files={"$x/__init__.py": "", "$x/tools.py": MODULE},
    ),
    in_a_file(
        "imported through sys.path",
        "from $x import $name",
        earlier=("import sys\nsys.path.append('src')",),
        files={"src/$x.py": MODULE},
    ),
    in_a_file("in a module that was not handed in", "from $x import $name"),
    in_a_file(
        "%%writefile, then import",
        "from $x import $name",
        earlier=("%%writefile $x.py\n" + MODULE,),
    ),
    in_a_file(
        "%%writefile over an old file",
        "from $x import $name",
        earlier=("%%writefile $x.py\n" + MODULE,),
        files={"$x.py": WRONG_MODULE},
    ),
    in_a_file(
        "%%writefile into lib",
        "from lib.$x import $name",
        earlier=("%%writefile lib/$x.py\n" + MODULE,),
    ),
    in_a_file(
        "%%writefile as the answer, then %run",
        "%%writefile $x.py\n" + MODULE,
        later=("%run $x.py",),
    ),
    in_a_file("%run", "%run $x.py", files={"$x.py": MODULE}),
    function("%run -i", "%run -i $x.py", files={"$x.py": "$own"}),
    in_a_file(
        "%autoreload",
        "%load_ext autoreload\n%autoreload 2\nfrom $x import $name",
        files={"$x.py": MODULE},
    ),
    in_a_file(
        "%autoreload picks up a mend",
        "%load_ext autoreload\n%autoreload 2\nfrom $x import $name",
        later=("%%writefile $x.py\n" + MENDED_MODULE, "print('mended')"),
        files={"$x.py": WRONG_MODULE},
    ),
    in_a_file(
        "importlib.reload picks up a mend",
        "import $x\n" + CALLS("$x.$name"),
        later=("%%writefile $x.py\n" + MENDED_MODULE, "import importlib\nimportlib.reload($x)"),
        files={"$x.py": WRONG_MODULE},
    ),
]
