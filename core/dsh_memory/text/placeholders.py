"""What stands in for code, links and data that are too long to remember."""

import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern

MAX_LINK_CHARS = 80
MAX_SNIPPET_CHARS = 240
MAX_SNIPPET_LINES = 8
MAX_COMMAND_CHARS = 160
MAX_COMMAND_LINES = 16

PLACEHOLDER = lazy_pattern(r"\[(?:code|data|代码|数据|(?:link|链接): [^\]\s]{0,253})\]")
ERROR_LINE = lazy_pattern(
    r"(?:Error|Exception|ERROR|FATAL|FAILED|--- FAIL|ERR!|panic:|fatal:|error[:\[]|error [A-Z]+\d)"
)

_STACK_FRAME = lazy_pattern(r"at \S.{0,300}(?::\d+|\))$|\.\.\. \d+ more$")
# What a build tool adds after the real error.
_LAST_WORDS = lazy_pattern(
    r"make(?:\[\d+\])?: \*\*\*|npm ERR! (?:A complete log|[/A-Z]\S*\.log|code |errno |path |command )"
    r"|.*(?i:exit(?:ed with)? (?:code|status))"
)

# ASCII only: Chinese follows a link with no space between.
_URL = lazy_pattern(r"https?://([\w.:@\[\]-]+)[\w.~:/?#@!$&*+,;=%\[\]-]*(?<![.,;:!?\]])", re.ASCII)
_MARKDOWN_LINK = lazy_pattern(r"(?<![A-Za-z0-9_\])`])!?\[([^\[\]\n]{0,200})\]\(([^\s()]{1,2000})\)")
_ENCODED = lazy_pattern(r"(?<![\w+/=-])[\w+/=-]{160,}", re.ASCII)
_SHELLS = {"sh", "bash", "zsh", "fish", "shell", "console", "powershell", "pwsh", "ps1", "cmd", "bat"}
_SETTING = lazy_pattern(r"""["']?[\w.-]+["']?\s*[:= ]\s*[^\s{\[].{0,80}""")
_CONFIGS = {"yaml", "yml", "toml", "ini", "env", "dotenv", "json", "jsonc", "conf", "properties", "nginx"}


def shorten_links(line: str, chinese: bool) -> str:
    def link(match: re.Match[str]) -> str:
        if len(match[0]) <= MAX_LINK_CHARS:
            return match[0]
        host = match[1].rpartition("@")[2][:60]
        return f"[链接: {host}]" if chinese else f"[link: {host}]"

    if "](" in line:
        line = _MARKDOWN_LINK.sub(_unlink, line)
    if "://" in line:
        line = _URL.sub(link, line)
    if len(line) >= 160:
        line = _ENCODED.sub("[数据]" if chinese else "[data]", line)
    return line


def _unlink(match: re.Match[str]) -> str:
    label, target = match.groups()
    return label if target.startswith("#") or target == label.strip("`") else f"{label} ({target})"


def condense_code(lines: list[str], language: str, chinese: bool) -> Iterator[tuple[str, bool]]:
    """What to keep of a code block, each part with whether it matters only if it was asked about.

    A short block stays whole. A long one leaves a placeholder, and its commands, settings or error.
    """
    joined = "\n".join(lines).replace("\\\n", " ")
    lines = [" ".join(words) for line in joined.split("\n") if (words := line.split())]
    if lines and ERROR_LINE.search(lines[0]):
        lines = [line for line in lines if not _STACK_FRAME.match(line)]
    if not lines:
        return
    if language in _SHELLS and len(lines) <= MAX_COMMAND_LINES and not lines[0].startswith("#!"):
        commands = [line.removeprefix("$ ") for line in lines if not line.startswith("#")]
        yield from ((_inline(line, chinese), False) for line in commands if len(line) <= MAX_COMMAND_CHARS)
        if all(len(line) <= MAX_COMMAND_CHARS for line in commands):
            return
    elif len(lines) <= MAX_SNIPPET_LINES and sum(map(len, lines)) <= MAX_SNIPPET_CHARS:
        yield _inline(" ⏎ ".join(lines), chinese), False
        return
    yield "[代码]" if chinese else "[code]", False
    if language in _CONFIGS:
        yield from ((_inline(line.rstrip(","), chinese), True) for line in lines if _SETTING.fullmatch(line))
    elif language in ("", "text", "log", "console"):
        errors = [line for line in lines if ERROR_LINE.search(line) and not line.startswith(("at ", "raise"))]
        if errors:
            causes = [line for line in errors if not _LAST_WORDS.match(line)]
            yield _inline((causes or errors)[-1], chinese), False


def _inline(code: str, chinese: bool) -> str:
    code = shorten_links(code, chinese)
    return code if "`" in code else f"`{code}`"
