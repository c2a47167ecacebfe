"""What is known of words in the language at large: where Chinese words end, and how rare a word is."""

from functools import lru_cache

from dsh_memory.text.fold import fold
from dsh_memory.text.tokens import RUN, STOP_WORDS, word_terms
from dsh_memory.text.word_lists import look_up

LONGEST_WORD = 5
# Frequencies are in tenths of the Zipf scale: 30 is once in a million words, 60 once in a thousand.
_CERTAIN = 90
_UNLISTED = 15
_COMMONEST = 65

CHINESE_FUNCTION_WORDS = frozenset(
    """
    的 地 得 了 着 过 吗 呢 吧 啊 呀 嘛 哦 哈 啦 呗 么 是 在 有 和 与 及 或 也 都 就 还 又 再 才 很 太 挺 最
    更 把 被 给 让 对 从 向 往 跟 于 以 为 之 其 而 但 并 则 等 个 些 这 那 哪 谁 啥 咋 几 我 你 您 他 她 它
    咱 们 请 帮 要 想 会 能 可 该 不 没 别 来 去 到 里 中 上 下 一 时 后 前 将 所 已 多 好 叫 做 用 说 看 点
    条 种 次 位 样 先 只 每 各 由 呐 我们 你们 他们 她们 它们 咱们 自己 我的 你的 他的 这个 那个 这些 那些
    这里 那里 这儿 那儿 这边 那边 这样 那样 这么 那么 这种 那种 这次 这是 那是 哪个 哪些 哪里 哪儿 哪种 哪位
    哪家 哪一 什么 怎么 怎样 怎么样 怎么办 如何 为什么 为啥 为何 多少 多久 多大 几个 是否 是不是 有没有
    能不能 可不可以 要不要 能否 可以 可能 应该 需要 一下 一个 一些 一点 一种 一份 一次 一条 一段 一直 一般
    一样 已经 还是 还有 或者 以及 而且 并且 但是 不过 可是 然后 所以 因为 如果 的话 虽然 就是 只是 不是 没有
    不要 不会 不能 帮我 帮忙 请问 麻烦 给我 告诉 看看 看下 想要 我想 我要 知道 记得 来着 到底 究竟 现在 目前
    之前 以前 上次 之后 以后 时候 关于 对于 进行 有关 其中 其他 所有 比较 非常 特别 有点 有些 顺便 顺手 谢谢
    好的 一起 分别 主要 具体 又是 多长 一片 哎呀 真是 其实 实际上 那片 以下 哪天 几点 几号 哪年 不了 出来
    起来 一遍 只有 只能 就行 怎么回事 什么样 啥时候 啥样 咋样 咋办 咋回事 干嘛 干啥 哪几 哪边
    干什么 哪台 哪款 几次 几种 一台 一张 一句 一行 一款 行不行 算不算 好不好 对不对 会不会 用不用 别的 当初
    """.split()  # noqa: SIM905 (a list of quoted words would fill two screens)
)


@lru_cache(maxsize=8192)
def _line(start: str) -> str:
    """The terms with this start, sorted, each between spaces and followed by its two-digit frequency."""
    return " " + look_up("frequencies.txt", start)


@lru_cache(maxsize=16_384)
def _frequency(term: str) -> int:
    """0 for a term that is not listed."""
    return int(_line(start_of(term)).partition(f" {term} ")[2][:2] or 0)


def start_of(term: str) -> str:
    """Which line of frequencies.txt has it."""
    return term[:2] if term.isascii() else term[:1]


def segment(run: str) -> list[str]:
    """Cut folded, unspaced text into its likeliest words. What is in no word stays single characters."""
    size = len(run)
    cost = [0] * (size + 1)
    end_of = list(range(1, size + 1))
    for start in range(size - 1, -1, -1):
        line, at = _line(run[start]), 0
        best = cost[start + 1] + _CERTAIN - (_frequency(run[start]) or _UNLISTED)
        for end in range(start + 2, min(start + LONGEST_WORD, size) + 1):
            if (at := line.find(" " + run[start:end], at)) < 0:
                break
            after = at + 1 + end - start
            if line[after] == " " and (total := cost[end] + _CERTAIN - int(line[after : after + 3])) <= best:
                best, end_of[start] = total, end
        cost[start] = best
    found, start = [], 0
    while start < size:
        found.append(run[start : end_of[start]])
        start = end_of[start]
    return found


def is_function_word(word: str) -> bool:
    folded = fold(word)
    return folded in CHINESE_FUNCTION_WORDS or folded in STOP_WORDS


def _term(word: str) -> str:
    folded = fold(word)
    return folded if RUN.match(folded) else next(iter(word_terms(folded)), folded)


def is_known(word: str) -> bool:
    return is_function_word(word) or bool(_frequency(_term(word)))


def term_rarity(term: str) -> float:
    """`rarity` of a stem or of a folded Chinese word."""
    if term in CHINESE_FUNCTION_WORDS:
        return 0.0
    frequency = _frequency(term) or _UNLISTED
    return max(0.05, (_COMMONEST - frequency) / (_COMMONEST - _UNLISTED))


def rarity(word: str) -> float:
    """0 for a function word, about 0.3 for an everyday one, and 1 for one that is in no list."""
    return 0.0 if is_function_word(word) else term_rarity(_term(word))
