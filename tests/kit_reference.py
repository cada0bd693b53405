"""Generates docs/developers/kit-reference.md from the docstrings: `python -m tests.kit_reference`.

It covers the modules in the table of the plug-in guide, and `cabinet.testing`. It parses the source
and imports nothing, because the docstrings of attributes do not exist at run time.
"""

import ast
import inspect
import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "docs/developers/writing-a-game.md"
PAGE = ROOT / "docs/developers/kit-reference.md"
TEST_KIT_MODULES = ("cabinet.testing", "cabinet.testing.harness")
MAX_VALUE_CHARACTERS = 70
INTRODUCTION = """\
# Kit reference

The API for [writing a game](writing-a-game.md) and for [testing one](test-kit.md). This page is
generated from the docstrings by `python -m tests.kit_reference`, so edit those instead.
"""


def stable_modules():
    """The modules of `games.kit` in the first column of the guide's table."""
    table = GUIDE.read_text().partition("| Module of `games.kit` |")[2].partition("\n\n")[0]
    first_column = " ".join(re.findall(r"^\|(.*?)\|", table, re.M))
    return [f"games.kit.{name}" for name in sorted(re.findall(r"`(\w+)`", first_column))]


def generate():
    modules = [*stable_modules(), *TEST_KIT_MODULES]
    contents = ", ".join(f"[{name}](#{name.replace('.', '')})" for name in modules)
    return "\n".join([INTRODUCTION, f"{contents}\n", *map(module_section, modules)])


def module_section(module):
    tree = parse(module)
    members = public_members(tree)
    classes = [node for node, _ in members if isinstance(node, ast.ClassDef)]
    others = "".join(list_item(node, doc) for node, doc in members if node not in classes)
    # Only the fixtures create the test kit's objects.
    sections = [class_section(node, tree, module not in TEST_KIT_MODULES) for node in classes]
    return paragraphs(f"## {module}", ast.get_docstring(tree), others, *sections)


def class_section(cls, tree, with_constructor):
    """A private base class has no section, so its members are listed here."""
    private = {name: node for name, (node, _) in definitions(tree.body) if name.startswith("_")}
    base_names = [ast.unparse(base) for base in cls.bases]
    bases = ", ".join(name for name in base_names if name not in private)
    inherited = [private[name] for name in base_names if name in private]
    defined = [item for source in (*inherited, cls) for item in definitions(source.body)]
    members = [member for name, member in defined if is_public_member(name)]
    for name, (node, doc) in defined:
        if name == "__init__":
            constructor = [(node, doc)] if with_constructor else []
            attributes = [m for key, m in definitions(node.body) if re.match(r"self\.[a-z]", key)]
            members = [*constructor, *attributes, *members]
    items = "".join(list_item(node, doc, cls.name) for node, doc in members)
    heading = f"### `{cls.name}({bases})`" if bases else f"### `{cls.name}`"
    return paragraphs(heading, ast.get_docstring(cls), items)


def parse(module):
    path = ROOT / module.replace(".", "/")
    return ast.parse(
        (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text()
    )


def public_members(tree):
    """What a module defines without an underscore, and what it imports and lists in `__all__`."""
    members = dict(definitions(tree.body))
    exported = ast.literal_eval(members["__all__"][0].value) if "__all__" in members else ()
    for node in tree.body:
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            if alias.name in exported:
                members[alias.name] = dict(definitions(parse(node.module).body))[alias.name]
    return [
        (node, doc)
        for name, (node, doc) in members.items()
        if not name.startswith("_") and not re.search(r"= (TypeVar|ParamSpec)\(", signature(node))
    ]


def is_public_member(name):
    return name == "__call__" or not name.startswith("_")


def definitions(body):
    """Yields `name, (node, docstring)` for each class, function and assignment."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield node.name, (node, ast.get_docstring(node))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            has_doc = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            doc = inspect.cleandoc(following.value.value) if has_doc else None
            yield target_name(node), (node, doc)


def target_name(assignment):
    target = assignment.targets[0] if isinstance(assignment, ast.Assign) else assignment.target
    return ast.unparse(target).strip("()")


def signature(node, class_name=None):
    if isinstance(node, ast.ClassDef):
        return node.name
    if isinstance(node, ast.FunctionDef):
        decorators = {ast.unparse(decorator) for decorator in node.decorator_list}
        parameters = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
        parameters = re.sub(r"(?<=[\w\]'])=", " = ", parameters)
        result = ast.unparse(node.returns).strip("'")
        if node.name == "__init__":
            return f"{class_name}({parameters})"
        if "pytest.fixture" in decorators:
            return f"@pytest.fixture {node.name}"
        if decorators & {"property", "cached_property", "_overridable"}:
            return f"{node.name}: {result}"
        return f"{node.name}({parameters}) -> {result}"
    text = target_name(node)
    if isinstance(node, ast.AnnAssign):
        text += ": " + ast.unparse(node.annotation).strip("'")
    if text.startswith("self.") or node.value is None:
        return text.replace("self.", "")
    value = ast.unparse(node.value)
    return f"{text} = {value}" if len(value) <= MAX_VALUE_CHARACTERS else text


def list_item(node, doc, class_name=None):
    description = f"\\\n{textwrap.indent(doc, '  ')}" if doc else ""
    return f"- `{signature(node, class_name)}`{description}\n"


def paragraphs(*parts):
    return "\n".join(f"{part.rstrip()}\n" for part in parts if part)


if __name__ == "__main__":
    PAGE.write_text(generate())
