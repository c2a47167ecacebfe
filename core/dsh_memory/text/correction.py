"""Prompts that act on memory itself: they reject a reply, or ask to remember or to forget."""

import re
from functools import lru_cache

from dsh_memory.text.clipping import head_and_tail
from dsh_memory.text.fold import fold
from dsh_memory.text.lexicon import rarity
from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.relation import Relation, relate
from dsh_memory.text.restating import content_of
from dsh_memory.text.statement import is_number, is_question, is_statement
from dsh_memory.text.statement_words import KINDS

_READ_CHARS = 300
_OFFER_CHARS = 30
_NAME_RARITY = 0.6
_LEAD = r"\W*(?:(?:嗯|呃|哦|啊|哎|诶|等等|等一下|抱歉|hmm+|um+|oh|wait|sorry|hey)\W*)*"
_REJECTION = lazy_pattern(rf"""(?x){_LEAD}(?:
    (?:(?:你|这|那|这个|那个|上面|刚才|好像|完全|还是|说得|说的|答案|回答)的?){{0,3}}
    (?:不对(?![称齐外比应等])|不正确|不准确|有误(?![差会])|[说搞记弄写看答想]错|理解错|[说搞记弄写]反
      |错了(?![也的就])|错(?=\W)|是错的|不是这样|不是这个|过时了(?!的))
  | [^,。]{{1,10}}(?:不对|错了)[,。!\s]+(?:应该|其实)?是 | (?:更正|纠正)(?:一下|下)?[,:。]
  | (?:(?:no|nope|actually)\W+)?(?:that|this|it|you)(?:'s|'re|s|\ is|\ are|\ was|\ were)\ (?:\w+ly\ )?
    (?:wrong|incorrect|mistaken|outdated|out\ of\ date|false
      |not\ (?:quite\ )?(?:right|correct|true|accurate|it))\b
  | (?:that|this)\ isn't\ (?:right|correct|true) | you\ (?:got|have)\ (?:it|that|this)\ (?:wrong|backwards)
  | (?:wrong|incorrect|correction|not\ quite|not\ true|not\ right)(?:\ \w+)?\s*(?:[,.:;!—-]|$)
)""")
# These also answer a question or turn down an offer, so only another value makes them a rejection.
_DENIAL = lazy_pattern(rf"""(?x){_LEAD}(?:
    不是?的?[,。!\s]+(?!用|要|必|需要|了|谢|客气|急)\S | 不是[^,。]{{1,30}}[,。\s]\s*(?:而|应该)?是
  | (?:其实|实际上|应该)是 | 早就?(?:改(?!好|完)|换|不用|不是)
  | (?:no|nope|nah)\s*[,.:;!—-]+\s*
    (?!thank|(?:that's|it's|i'm)\ (?:all|fine|ok|it|good)|need|don't|do\ not|leave|not\ (?:now|yet))\S
  | (?:no\ |actually\W+)(?:it|that|the\ [\w ]{{1,30}})(?:'s|\ is|\ was|\ should\ be)\s
  | (?:it\ )?should\ be\s
)""")
# After a denial, these turn down an offer or say that all is well.
_MOVES_ON = lazy_pattern(rf"""(?x)
    {_LEAD}(?:不是?的?|no|nope|nah)\W+
    (?:先|帮|直接|继续|我自己|我来|等|(?:just|let's|let\ me|i'll|i\ will|please|go|keep|skip|first|wait)\b)
  | .{{0,16}}(?:好了|就行|没问题|可以了|够了|(?:be|is)\ (?:fine|ok|okay|good|done|enough|better|faster)\b)
""")
# Each of these may as well open a new matter, so the reply is only put in doubt.
_DOUBT = lazy_pattern(rf"""(?x)
    {_LEAD}(?:哪有|才不是|并不是|没有啊|怎么会|算了\W*(?:还是|改|换|不用)|还是(?:用|选|换|改)|其实|实际上|你是说|我记得
      |(?:i\ don't\ think\ so|i\ doubt|not\ (?:really|exactly|anymore)|you\ mean|i\ meant|i\ thought
         |scratch\ that|on\ second\ thoughts?|never\ mind\W+(?:use|go\ with)|i\ changed\ my\ mind
         |actually\W+no|(?:it's|it\ is|they're|we)\ actually)\b)
  | .{{0,12}}(?:明明|不对吧|不是吧|搞错了吧)
""")
_TURNED_DOWN = lazy_pattern(
    r"(?:不是|不用|没用|别用|而非|\b(?:not|instead of|rather than|no longer use)|n't use)\s*`?"
    r"([a-z0-9][a-z0-9_.:/-]*|[^\x00-\u303f]{2,4}(?=了?[,。]|$))"
)
_BARE_STATEMENT = lazy_pattern(rf"{_LEAD}actually\W+(?:[\w.-]+ ){{1,2}}(?:does|is|did|has)\W*$")
_OFFER = lazy_pattern(rf"{_LEAD}(?:是|it's |it is |i meant |我是说)|.{{1,30}}才[对是]")
_REJECTED_VALUE = lazy_pattern(
    r"(?:(?<!是)不是|而非|(?:,\s*|it's |it is )not|isn't)\s*`?([a-z0-9][a-z0-9_.:/-]*[a-z0-9]|\d)"
)
_REMEMBER = lazy_pattern(
    r"记住|记一下|记下|记着|帮我记|(?:^|[,.;:] |please )(?:remember|note that|keep in mind|make a note)"
)
_REMOVING = "删除|删掉|删了|清除|清掉|抹掉|抹去|去掉|移除"
_FORGET = lazy_pattern(rf"""(?x)
    (?:^|\s|请你?|帮我|麻烦你?|你|给我|可以|能)(?:彻底|先|就|都)?
    (?:忘掉|忘记(?!密码|了|[带写加提关开说改])|忘了.{{0,30}}吧|遗忘)
  | [把将].{{1,40}}(?:忘掉|忘了|忘记) | (?:都|就|也)忘[掉了]吧 | 当我没说
  | (?:不要|别|不用|不必|无需|不许)再?(?:记住|记着|记得|记下|记(?=[这那我了,。]|$)|记录(?:这|那|我|刚才))
  | (?:{_REMOVING}).{{0,40}}记忆(?![池库体模功系插表]) | 记忆.{{0,30}}(?:{_REMOVING})(?!功能|接口|按钮|逻辑)
  | (?:^|:\ |\b(?:please|pls|now|just|also|you|you\ to|can|ok|okay)\ )forget\b
    (?!\ (?:to|it|password|gate|how)\b|[-_(]|.*\ for\ now)
  | \band\ forget\ (?:about|that|what|my|everything)\b
  | (?<!\bi\ )(?<!\bwe\ )\b(?:don't|do\ not|stop|never)\ (?:remember|memori[sz]e|remembering)\b
  | \b(?:delete|remove|erase|wipe|drop|purge|clear)\b.{{0,60}}\b
    (?:from\ your\ memor(?:y|ies)|(?:the|that|this|your|any|all)\ memor(?:y|ies)\ (?:about|of|that|on)\b
      |that\ memory(?!\ \w)|what\ you\ (?:know|remember|saved|stored))
""")
_FORGOTTEN = lazy_pattern(
    r"记忆|忘[掉记了]|不[会要]?再[提记]|不记得|那条|forg[eo]t"
    r"|(?:my|the|that|your) (?:memory|\w* ?note)\b(?! [lu])"
    r"|(?:won't|not|never) (?:mention|bring)|no longer (?:have|remember)"
)
_ONLY_SPEAKS_OF_FORGETTING = lazy_pattern(
    r"(?:不要|别|不能|不许|不可|不会|勿|怎么|是不是|又|(?<![帮给把])我).{0,12}忘"
    r"|(?:did|do not|never|n't|if|when|why|often|always|fire)(?: \w+)? forget"
)


def corrects_reply(prompt: str, earlier_reply: str) -> bool:
    """Whether the prompt says that the reply just before it was wrong."""
    said = _plain(prompt[:_READ_CHARS])
    if not earlier_reply:
        return False
    if _REJECTION.match(said):
        return True
    if is_question(said):
        return False
    for value in _REJECTED_VALUE.findall(said):
        if (units := content_of(value)) and set(units) <= set(content_of(earlier_reply)):
            return True
    if _DENIAL.match(said):
        return not _MOVES_ON.match(said) and offers_other_value(prompt, earlier_reply)
    if _OFFER.match(said) and len(said) <= _OFFER_CHARS and offers_other_value(prompt, earlier_reply):
        return not is_question(earlier_reply)
    return relate(earlier_reply, prompt) is Relation.CHANGED


def doubts_turn(prompt: str, earlier_prompt: str, earlier_reply: str) -> bool:
    """Whether the prompt may correct the turn before it, or go back on it, without saying so outright."""
    said = _plain(prompt)
    if len(said) > _READ_CHARS or not earlier_reply or is_question(re.sub("^哪有|^怎么会", "", said)):
        return False
    if _MOVES_ON.match(said):
        return False
    if _DENIAL.match(said):
        return not earlier_reply.rstrip().endswith(("?", "？"))
    if _DOUBT.match(said) or _BARE_STATEMENT.match(said):
        return True
    for value in _TURNED_DOWN.findall(said):
        units = set(content_of(value.rstrip(".")))
        is_named = any(len(unit) > 1 and (_kind(unit) or rarity(unit) >= _NAME_RARITY) for unit in units)
        if is_named and units <= {*content_of(earlier_prompt), *content_of(earlier_reply)}:
            return True
    # It says nothing but the other value: 我们用的是 pnpm 啊.
    return (
        len(said) <= _OFFER_CHARS
        and is_question(earlier_prompt)
        and is_statement(prompt)
        and offers_other_value(prompt, earlier_reply)
        and len(set(content_of(prompt)) - {*content_of(earlier_prompt), *content_of(earlier_reply)}) == 1
    )


def offers_other_value(prompt: str, claim: str) -> bool:
    """Whether a correction has a number, or a name of the same kind, for the place of the claim's one."""
    offered = set(filter(_kind, content_of(prompt)))
    if not offered:
        return False
    claimed = set(content_of(claim))
    claimed_kinds = list(map(_kind, claimed))
    return any(claimed_kinds.count(_kind(unit)) == 1 for unit in offered - claimed)


def asks_to_remember(prompt: str) -> bool:
    return _REMEMBER.search(_plain(prompt[:_READ_CHARS])) is not None


def asks_to_forget(prompt: str) -> bool:
    """Only its start and its end are read: what lies between is pasted."""
    said = _plain(head_and_tail(prompt, 2 * _READ_CHARS + 1))
    if not any(cue in said for cue in ("忘", "记", "没说", "forget", "mem", "what you")):
        return False
    clauses = map(str.strip, re.split(r"[,。;\n]|[.!?](?: |$)", said))
    return any(_FORGET.search(each) and not _ONLY_SPEAKS_OF_FORGETTING.search(each) for each in clauses)


def speaks_of_forgetting(text: str) -> bool:
    """As a reply does that confirms it: "I no longer have that note"."""
    return _FORGOTTEN.search(_plain(text)) is not None


def _kind(unit: str) -> str:
    return "number" if is_number(unit) else KINDS.get(unit, "")


@lru_cache(maxsize=1)
def _plain(text: str) -> str:
    return fold(text).replace("’", "'").strip()
