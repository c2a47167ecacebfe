"""Turns of phrase that tell what a prompt wants."""

import re

from dsh_memory.model.category import Category

# Every pattern here is for folded text.
POLITE_OPENING = re.compile(
    r"^(?:\W*(?:请问|请教一下|想问一下|问一下|麻烦你?|请你?|帮我|帮忙|你还?记得|提醒我?一下|"
    r"(?:can|could|would|will) you(?: please)?|please|help me|remind me|do you (?:remember|recall|know)|"
    r"i (?:want|need|would like|'d like)(?: you)? to|quick question)(?![a-z]))+"
)
STEERS = re.compile(
    r"^\W*(?:继续|接着|好的?\W|行\W|可以\W|嗯|对\W|不对|没问题|那就|就按|"
    r"(?:ok(?:ay)?|yes|yep|no|sure|fine|great|good|continue|go (?:on|ahead)|carry on)\b)|吧\W*$|继续|"
    r"^.{0,4}进[展度].{0,4}$|^\W*any (?:progress|news|luck)\W*$|carry on\W*$"
)
REFERS_BACK = re.compile(
    r"我们|咱|我的|上次|上回|之前|以前|当时|那次|那个|记得|来着|又|还是|老规矩|照旧|平时|"
    r"\b(?:our|we|my|last time|again|earlier|before|previous(?:ly)?|remember|remind|usual(?:ly)?|did)\b"
)
ABOUT_THE_ASKER = re.compile(r"(?<![帮给])我(?!们)|\b(?:i|my|mine|for me)\b")
TEXTBOOK = re.compile(
    r"区别|不同|原理|底层|是什么意思|什么是|解释|介绍|讲讲|讲一下|科普|举个例|"
    r"有哪几种|世界[上最]|的历史|发明|例子|优缺点|复杂度|翻译成|一般|怎么写|如何学|编写一个|"
    r"什么叫|全称|缩写|由来|来历|起源|作者|创始人|哪年|哪[家国]公司|怎么[说读]|怎么(?:发音|形成)|"
    r"(?:写|实现)一?[首篇段]|"
    r"\b(?:differ(?:ence)?|explain|in general|pros and cons|complexity|example|versus|vs|best way|"
    r"history of|invented|in the world|what(?: is|'s) (?:an?|new in)|stands? for|originate|pronounce|"
    r"who (?:created|founded|discovered)|(?:capital|population|origin) of|what does \S+ (?:mean|do)|"
    r"what are (?!our|my|the)|how (?:does|do) .* work)\b"
)
WRITE_ONE = re.compile(
    r"(?:用 ?[a-z+#]+ ?|^(?:帮我|请)?)(?:写|实现)一?个|\b(?:write|implement) (?:me )?an? (?!test)"
)
HOW_TO = re.compile(
    r"怎么(?!办|回事|样|解决|修|处理)|如何|支持.*吗|是(?:什么|啥|干[嘛啥]的|[干做]什么的)\W*$|"
    r"\b(?:how (?:do|can|to|should)|does \w+ support)\b|^\W*what(?: is|'s| are) \w+(?: \w+)?\W*$"
)
ABOUT_WHAT_IS_SHOWN = re.compile(
    r"这[个段行里几条两些句]|上面|刚才|当前|\b(?:this|these|that one|here|"
    r"above)\b(?! (?:project|repo|week|year|month))"
)
SETS_A_TASK = re.compile(
    r"^\W*(?:帮我|请|再|新)?[把给加做写装建发跑提打接改查起上]|加[一个上]|[一]下|部署|发布|提交|升级|"
    r"(?:^|[.,] )\W*(?:ok |please |let's |can you )?(?:add|create|make|"
    r"write|update|bump|deploy|ship|run|commit|set|"
    r"install|release|publish|rename|change|remove|push|open|build|"
    r"send|use|put|start|upgrade|wire|move|draft)\b"
)
REPORTS_A_FAULT = re.compile(
    r"报错|失败|不了|不上|不动|不对|不出|不到|不生效|没生效|超时|崩|挂了|卡|"
    r"慢|又|怎么回事|怎么办|error|exception|"
    r"\b(?:fail\w*|crash\w*|broken|stuck|slow|can't|cannot|won't|doesn't|isn't|aren't|keeps?|again|wrong)\b"
)
ASKS = re.compile(
    r"什么|哪|多少|几|谁|啥|咋|呢|多久|\b(?:what|when|where|which|who|why|how (?:long|many|much|often))\b"
)
ASKS_WHO = re.compile(r"谁|哪位|\bwho(?:se|m)?\b")
ASKS_HOW_LONG = re.compile(r"多久|多长时间|几个?(?:秒|分钟|小时|天|周|月|年)|\bhow (?:long|often)\b")
ASKS_WHEN = re.compile(r"什么时候|啥时候|何时|哪天|哪一?年|几点|几号|周几|星期几|时间|\b(?:when|what time)\b")
ASKS_NUMBER = re.compile(r"多少|几|多大|多高|多长|端口|版本|\b(?:how (?:many|much|old|big)|port|version)\b")
# Routine words, yet each is a job that a project has its own way of doing.
NAMES_A_PROCEDURE = re.compile(
    r"(?:提交|推送|合并|发[版布]|上线|部署|打包|构建|回滚|迁移|训练)(?!之?前)|(?:[跑装]|(?<![一引想看提说对])起(?!个头))[一个下遍]*+[^看试吧来了啊，,。.]|"
    r"\b(?:commit|merge|release|ship|deploy|publish|roll ?back|migrate|install|lint|pr|"
    r"(?:push|build)(?! on| ahead)|(?:run|apply) (?!it|that|this|them|again))\b"
)
THIS_PROJECT = re.compile(
    r"(?:这个?|当前|本)(?:项目|仓库|工程)|这个(?:服务(?!器)|应用|网?站| ?app)|"
    r"\b(?:this|the current) (?:project|repo|repository|codebase|app|service|site)\b"
)
ELSEWHERE = re.compile(
    r"上次|上回|之前|以前|当时|那次|(?:别的|其他|另一个|那个)(?:项目|仓库)|"
    r"\b(?:last time|earlier|before|did (?:i|we)|(?:an)?other (?:project|repo))"
)
TURNS_TO = re.compile(r"呢\W*$|^\W*(?:and|what about|how about) (?!how|wh)")
TWEAKS = re.compile(
    r"改[成为叫小大]?\s*\d|改[叫名]|[那这].{0,2}[个行段句张块列字]|[去删关]掉|标题|[左右]边|"
    r"[放挪移].{0,3}[上下左右前后]|[大小短长粗]一?点|试试|加粗|颜色|第 ?\d+ ?行|个字|"
    r"\b(?:make (?:it|the|that|this)|line \d+|too \w+$|that|those|left|right|smaller|bigger|heading|label|"
    r"icon|typo|rename|instead)\b"
)
_ENQUIRES = re.compile(
    r"[吗么]\W*$|怎么|咋|多[久长大]|^\W*(?:[a-z]{1,12}|\w{1,3})\W*$|"
    r"^\W*(?:and|how|is|are|does|do (?:i|we|you|they)|can(?! you))\b"
)

_CATEGORY_CUES: dict[Category, re.Pattern[str]] = {
    "preference": re.compile(r"喜欢|偏好|习惯|风格|\b(?:prefer|like|favou?rite|style)"),
    "decision": re.compile(r"为什么|决定|决策|\b(?:why|decid|decision|cho[os])"),
    "environment": re.compile(r"环境|版本|端口|系统|路径|\b(?:environment|version|port|path|machine)"),
    "plan": re.compile(r"计划|待办|打算|安排|\b(?:plan|todo|next|schedul)"),
    "person": re.compile(r"同事|负责人|\b(?:colleague|owner)\b"),
    "project": re.compile(r"项目|仓库|\b(?:project|repo)"),
}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_NAMED_MONTH = re.compile(
    rf"(?:\b(\d\d?)\w{{0,2}} )?\b(?!may (?!\d))({'|'.join(_MONTHS)})\b(?: (\d\d?)(?!\d))?"
)
_NUMBERED_MONTH = re.compile(r"(?:\b20\d\d-|(?<!\d)(?=\d\d? ?月))(\d\d?) ?[-月] ?(\d\d?)?")


def is_question(folded: str) -> bool:
    return "?" in folded or ASKS.search(folded) is not None


def enquires(folded: str) -> bool:
    """A question, with or without the marks of one, or a lone word."""
    return is_question(folded) or _ENQUIRES.search(folded) is not None


def categories_asked(folded: str) -> set[Category]:
    return {category for category, cue in _CATEGORY_CUES.items() if cue.search(folded)}


def date_named(folded: str) -> tuple[int, int] | None:
    """(month, day), with 0 for a day that is not given."""
    if "\n" in folded:
        return None  # the dates in a paste are not what is asked about
    if found := _NAMED_MONTH.search(folded):
        return _MONTHS.index(found[2]) + 1, int(found[1] or found[3] or 0)
    if found := _NUMBERED_MONTH.search(folded):
        return int(found[1]), int(found[2] or 0)
    return None
