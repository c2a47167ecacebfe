"""The words that shape a statement of fact. `_` joins a phrase, and `|` joins words that mean the same."""

NOT = "not"
MUST = "must"


def _words(listed: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in listed.split())


# They add nothing to what is stated.
FILLERS = _words("""
    a an the please just really very actually also still always currently do does that simply basically
    usually generally indeed definitely certainly already ok okay so remember note_that keep_in_mind fyi btw
    by_the_way correction it it's its be been being quite strongly thanks thank_you they 尽量 谢谢 的 地 得
    啊 呀 吧 呢 哦 哈 啦 嘛 都 也 就 还 很 要 会 把 请 一下 一直 总是 始终 一律 一般 通常 目前 当前 其实
    非常 比较 十分 确实 真的 统一 一定 仍然 依然 还是 记住 记得 记一下 记下 记录一下 注意 另外 对了 更正
    纠正 不对 好的 进行 来 一些 一点
""")
# They join a subject to its value.
LINKS = _words("""
    is are am = equals use uses using used has have set_to defaults_to targets pinned_to called named stored
    located kept hosted 是 为 用 使用 采用 选用 等于 有 叫 叫做 名叫 设为 设成 设置为 设置成 配置为 配置成
    定为 定在 位于 放在 存在 存放在 保存在 部署在 固定在
""")
HAVING = _words("has have 有")
USING = HAVING | _words("use uses using used 用 使用 采用 选用")
NAMING = _words("called named 叫 叫做 名叫 改叫 改名为 renamed")
# They say that the value replaces an earlier one.
CHANGES = _words("""
    switched switch switching changed change moved migrated upgraded downgraded bumped raised lowered
    increased decreased reduced renamed updated rescheduled postponed instead 改 改用 改为 改成 改到 改在
    改叫 改由 换 换成 换用 换为 换到 更换为 更换成 更改为 修改为 修改成 变成 变为 变更为 更新为 更新到
    调整为 调整到 调整成 调到 调成 调为 切换到 切换为 切换成 切到 迁到 迁移到 移到 挪到 搬到 升级到 升级为
    升到 降到 降级到 提高到 增加到 减少到 降低到 缩短到 缩短为 延长到 延长至 推迟到 提前到 改名为
""")
# They say that the value joins an earlier one.
ADDITIONS = _words("also another additionally 还 也 另外 同时")
SINCE_NOW = _words("now nowadays from_now_on going_forward anymore 现在 以后 今后 从现在起 从现在开始 如今")
# They place a value, and are weaker evidence of one than a link.
PLACES = _words("in on at to listens listen listening runs run 在 到 于 至 跑在 运行在 监听")
TOWARDS = _words("to 到 至")
PAST = _words("""
    was were had did yesterday today tonight ago 了 已 已经 曾 曾经 昨天 今天 前天 刚才 上周 当时 昨晚
""")
IRREGULAR_PAST = _words("bought went ran got made met paid sent spent took wrote found saw ate won")

_SYNONYMS = """
    not|no|never|don't|doesn't|dont|isn't|aren't|won't|shouldn't|mustn't|must_not|should_not
    |no_longer|avoid|不|没|没有|别|勿|不要|不再|不得|不应|不应该|不能再|不要再|别再|切勿|避免|从不|绝不
    must|should|require|requires|need|needs|need_to|needs_to|has_to|have_to|需要|必须|必需|应该|应当|务必|需
    |须
    can|可以|能|能够  allow|allows|allowed|permitted|允许  enable|enabled|enables|开启|启用|打开
    required|mandatory  like|likes|love|loves|enjoy|enjoys|喜欢|喜爱
    prefer|prefers|preferred|偏好|更喜欢|偏爱|倾向于  i|my|me|user|user's|我|用户  we|our|我们|咱们
    and|和|与|及|以及|&  before|之前|以前|前  after|之后|后  then|然后|再|接着
    rather_than|instead_of|而不是|而非  every|each|all|每|所有|全部  work|works|工作
    live|lives|living|住|居住  database|db  repo|repository  config|configuration  directory|dir|folder
    max|maximum  min|minimum  production|prod  second|seconds|sec|secs|秒|秒钟  minute|minutes|mins|分钟
    端口|端口号  版本|版本号  目录|文件夹  包管理|包管理器|包管理工具  运行|执行|跑  超时|超时时间
    as|作为|当作  from|从|由  tab|tabs|制表符
"""
_OPPOSITES = """
    can|cannot|can't|不可以  allow|forbidden|prohibited|disallowed|banned|禁止|严禁|不许|不准
    must|无需|无须|不必  enable|disable|disabled|disables|关闭|禁用|停用|关掉  required|optional
    like|dislike|dislikes|hate|hates|讨厌  true|false  support|unsupported  include|exclude|excludes
"""
SAME_AS: dict[str, tuple[str, ...]] = {
    word.replace("_", " "): (*negation, row.split("|")[0])
    for table, negation in ((_SYNONYMS, ()), (_OPPOSITES, (NOT,)))
    for row in table.replace("\n    |", "|").split()
    for word in row.split("|")[len(negation) :]
}
# Leaving one of these out of a sentence does not change it.
OPTIONAL = _words("""
    must i we any every of value number server tool file code one time first own whole entire this current
    先 个 中 里 上 时 值 数 号 工具 文件 代码 服务器 项目 环境 这个 那个 运行 一遍 个人
""")
# These add nothing, or mean the person, unless they begin the name of one of the things below.
NAME_STARTS = _words("user file code tool first 用户 文件 代码 工具 统一 比较")
NAMED_THINGS = tuple(
    _words("service server worker table api module gateway queue 服务 表 库 模块 接口 网关 队列 中心 系统")
)
# Whole words that hold a character which would otherwise be read as one of the above.
_COMPOUNDS = _words("""
    not_always 回复 恢复 重复 修复 应用 费用 作用 信用 调用 引用 用例 用途 通用 专用 常用 可用 占用 备用
    复用 行为 因为 认为 成为 目的 地址 本地 地区 成都 首都 都市 周会 例会 晨会 站会 会议 会话 会员 机会 主要
    重要 摘要 要求 只要 请求 申请 不同 不过 不仅 特别 分别 别名 级别 类别 识别 性别 区别 别人 未来 来源 功能
    性能 智能 可能 前端 后端 前缀 后缀 后台 前台 最后 所有 私有 公有 有效 在线 关于 由于 修改 改动 交换 转换
    替换 需求 得分 哈希 了解 除了 为了 到期 至少 至多 还原 但是 于是 是否 主从 从库 路由 时间 同时 临时 定时
""")

# What has one value at a time, so that a new one replaces the old.
MEASURES = _words("""
    port timeout limit version size ttl retention interval threshold max min quota budget price cost rate
    count length width height depth level replica worker retry indent concurrency capacity age deadline date
    keep retained expire take wait delay coverage 端口 超时 上限 下限 版本 大小 保留 间隔 阈值 配额 预算
    价格 长度 宽度 高度 级别 副本 重试 缩进 并发 容量 年龄 期限 日期 有效期 最多 最少 最大 最小 至少 至多
    超过 限制 数量 次数 过期 延迟 覆盖率 频率 周期 行宽 数
""")
ATTRIBUTES = MEASURES | _words("""
    manager editor ide shell database branch region host hostname address url endpoint path directory name
    owner lead maintainer reviewer language theme font framework linter formatter runner bundler provider
    registry domain email phone timezone format encoding license model engine queue broker cache bucket
    color colour os browser terminal tool strategy mode style city live default favorite favourite ci orm
    password key token indentation management server day time contact 包管理 编辑器 数据库 分支 区域 主机
    地址 路径 目录 名字 名称 昵称 负责人 维护者 联系人 语言 主题 字体 框架 域名 邮箱 电话 手机号 时区 格式
    编码 许可证 模型 引擎 队列 缓存 颜色 操作系统 浏览器 终端 工具 策略 模式 风格 方式 方案 城市 默认 密码
    密钥 时间 服务器 镜像源 经理 老板 代号
""")
# The values of these are often ordinary words or Chinese names.
NAMED_IN_WORDS = _words("""
    name branch color colour owner 名字 名称 昵称 负责人 维护者 联系人 颜色 城市 代号 经理 老板 地址
""")
# With its number, each of these is also the name of a thing.
NAMING_MEASURES = _words("port version 端口 版本")
# Each stands for a protocol, and one server may speak several.
TLS_PORTS = _words("443 465 636 853 993 995 5671 8443 8883")
PROTOCOL_PORTS = TLS_PORTS | _words("21 22 23 25 53 80 110 143 389 587 1883")
BOUNDS = _words("than exceed most least")
COUNTING_UNITS = _words("line 号 日 月 年 行 次")
UNITS = _words("""
    ms s second minute min m h hour d day week month year k kb mb gb tb g kib mib gib % px am pm time space
    char character line qps rps dollar usd yuan percent connection thread 毫秒 秒 分 小时 天 周 月 年 日 号
    点 半 次 元 块 万 千 岁 倍 行 核 空格 字符 上午 下午 晚上 早上 凌晨
""")
# A number after one of these names a thing.
COUNTERS = _words("""
    # note item entry record memory fact number no id index issue ticket bug pr task step case test row
    batch round turn message event writer chapter page rule phase sprint todo sample example 第 编号 序号
    笔记 记录 记忆 条目 事实 任务 工单 步骤 规则 备注 消息 测试 订单 问题 内容
""")
# These count things too, unless a link makes the number their value: "worker 2", but "workers: 2".
ALSO_COUNTERS = _words("worker replica level retry date 副本 级别")
# Many values can hold at once.
OPEN_ENDED = _words("""
    support include contain like allow know add can install open expose block speak 支持 包含 包括 开放 添加
    新增 安装 兼容
""")
OPENING_CONDITIONS = _words("if when unless whenever while 如果 若 假如")
CLOSING_CONDITIONS = _words("的话 时 时候")
REASONS = _words("because since as otherwise 因为 由于 原因 否则 以免")
ORDERING = _words("""
    not over than before after then beat precede report > < >= <= -> → 优先于 优于 比 高于 低于 大于 小于
    早于 晚于
""") | {"rather_than"}
ANYONE = _words("i we team project repo this app 项目 团队 这个 本 仓库")

# Rivals, of which a project or a person picks one.
_RIVALS = """
    npm|yarn|pnpm|bun  pip|poetry|uv|pipenv|pdm|conda  maven|gradle  tab|space|空格
    dark|light|深色|浅色|暗色|亮色  chinese|english|japanese|中文|英文|英语|日文|日语
    webpack|vite|rollup|parcel  react|vue|angular|svelte  jest|vitest|mocha  pytest|unittest
    bash|zsh|fish|powershell  main|master|develop|trunk  rebase|merge|squash  single|double|单引号|双引号
    camelcase|snake_case|kebab-case  lf|crlf  utf-8|gbk  >=|<=|>|<  before|after
    monday|tuesday|wednesday|thursday|friday|saturday|sunday|周一|周二|周三|周四|周五|周六|周日
"""
# Of one kind, though a project may well use several.
_KINDS = """
    mysql|postgres|postgresql|sqlite|mongodb|mariadb|oracle|tidb  redis|memcached
    kafka|rabbitmq|rocketmq|pulsar  python|java|go|rust|typescript|javascript|kotlin|ruby|php|c++|c#
    linux|windows|macos|ubuntu|debian|centos  vim|neovim|emacs|vscode|cursor|pycharm|intellij|zed|helix
    aws|gcp|azure|阿里云|腾讯云  nginx|caddy|apache  django|flask|fastapi  json|yaml|toml|xml|csv
    black|ruff|flake8|pylint  eslint|biome|prettier  rest|grpc|graphql
"""
RIVALS = {word: row for row in _RIVALS.split() for word in row.split("|")}
KINDS = RIVALS | {word: row for row in _KINDS.split() for word in row.split("|")}

VOCABULARY = frozenset().union(
    *(FILLERS, LINKS, CHANGES, SINCE_NOW, PLACES, PAST, SAME_AS, OPTIONAL, _COMPOUNDS, ATTRIBUTES, UNITS),
    *(COUNTERS, OPEN_ENDED, OPENING_CONDITIONS, CLOSING_CONDITIONS, REASONS, ORDERING, ANYONE, KINDS),
)
