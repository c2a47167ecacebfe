<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>AgentRow</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>持续出错</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Set up. Restart it and send a prompt.</source>
        <translation>已配置。请重启它并发送一条消息。</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Last capture: {capture} · Last recall: {recall}</source>
        <translation>上次记录：{capture} · 上次召回：{recall}</translation>
    </message>
    <message>
        <source>Last error ({time}): {error}</source>
        <translation>上次错误（{time}）：{error}</translation>
    </message>
</context>
<context>
    <name>Alarms</name>
    <message>
        <source>Memory keeps failing in {agent}: {error}</source>
        <translation>{agent} 中的记忆功能持续出错：{error}</translation>
    </message>
</context>
<context>
    <name>Banners</name>
    <message>
        <source>Read-only: another process is writing to the pool. This window takes over when it stops.</source>
        <translation>只读：另一个进程正在写入记忆池，它退出后本窗口会自动接管。</translation>
    </message>
    <message>
        <source>Memory is paused: nothing new is stored and nothing is injected.</source>
        <translation>记忆已暂停：不会保存新内容，也不会注入任何内容。</translation>
    </message>
    <message>
        <source>The pool is full, so {memories} went to the trash. Settings can raise the limit.</source>
        <translation>记忆池已满，{memories}被移入回收站。可以在设置中提高上限。</translation>
    </message>
    <message>
        <source>No agent is connected yet, so nothing new is remembered.</source>
        <translation>还没有连接任何助手，新的对话不会被记住。</translation>
    </message>
    <message>
        <source>Connect one</source>
        <translation>去连接</translation>
    </message>
    <message>
        <source>Show backups</source>
        <translation>查看备份</translation>
    </message>
    <message>
        <source>Open the file</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Show the trash</source>
        <translation>查看回收站</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
</context>
<context>
    <name>Bridge</name>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Redone</source>
        <translation>已重做</translation>
    </message>
</context>
<context>
    <name>Category</name>
    <message>
        <source>Preference</source>
        <translation>偏好</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>决策</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Person</source>
        <translation>人物</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Uncategorized</source>
        <translation>未分类</translation>
    </message>
</context>
<context>
    <name>Contents</name>
    <message>
        <source>Close without saving the edit?</source>
        <translation>不保存修改就关闭？</translation>
    </message>
    <message>
        <source>The memory keeps the text that it had.</source>
        <translation>这条记忆会保持原来的内容。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃修改</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图谱</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Tabs</source>
        <translation>页签</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加记忆</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>正在处理</translation>
    </message>
    <message>
        <source>Opening the pool…</source>
        <translation>正在打开记忆池…</translation>
    </message>
    <message>
        <source>Read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Demo: this pool is thrown away when the window closes</source>
        <translation>演示：窗口关闭后这个记忆池即被丢弃</translation>
    </message>
    <message>
        <source>Embeddings: {state}</source>
        <translation>向量服务：{state}</translation>
    </message>
</context>
<context>
    <name>DataPage</name>
    <message>
        <source>This window</source>
        <translation>本窗口</translation>
    </message>
    <message>
        <source>Last write error</source>
        <translation>上次写入错误</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Memories</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>No backup yet.</source>
        <translation>还没有备份。</translation>
    </message>
    <message>
        <source>Back up now</source>
        <translation>立即备份</translation>
    </message>
    <message>
        <source>Backed up</source>
        <translation>已备份</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Made every 6 hours and before any import, clear or restore. The last 16 are kept.</source>
        <translation>每 6 小时自动备份，导入、清空和恢复之前也会备份，共保留 16 份。</translation>
    </message>
    <message>
        <source>Data safety</source>
        <translation>数据安全</translation>
    </message>
    <message>
        <source>The pool and its backups are encrypted on this machine, with a key that lies beside them.</source>
        <translation>记忆池和备份都加密保存在本机，密钥就放在同一个文件夹里。</translation>
    </message>
    <message>
        <source>In and out</source>
        <translation>导入与导出</translation>
    </message>
    <message>
        <source>An archive with a passphrase opens on another machine, or after the key is lost.</source>
        <translation>带口令的归档可以在另一台电脑上打开，密钥丢失后也能用。</translation>
    </message>
    <message>
        <source>The writer: only it changes the pool.</source>
        <translation>写入者：只有它会修改记忆池。</translation>
    </message>
    <message>
        <source>Read-only: another process is the writer.</source>
        <translation>只读：写入者是另一个进程。</translation>
    </message>
    <message>
        <source>Opening the pool…</source>
        <translation>正在打开记忆池…</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>On request</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Before an import</source>
        <translation>导入前</translation>
    </message>
    <message>
        <source>Before clearing</source>
        <translation>清空前</translation>
    </message>
    <message>
        <source>Before a restore</source>
        <translation>恢复前</translation>
    </message>
    <message>
        <source>The backup of {time} is intact: {memories}.</source>
        <translation>{time} 的备份完好，共 {memories}。</translation>
    </message>
    <message>
        <source>Checking the backup…</source>
        <translation>正在校验备份…</translation>
    </message>
</context>
<context>
    <name>DetachedWindow</name>
    <message>
        <source>Memory graph</source>
        <translation>记忆图谱</translation>
    </message>
    <message>
        <source>Fullscreen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source>injected</source>
        <translation>已注入</translation>
    </message>
    <message>
        <source>words: {}</source>
        <translation>命中词：{}</translation>
    </message>
    <message>
        <source>spelling: {}</source>
        <translation>拼写相近：{}</translation>
    </message>
    <message>
        <source>synonyms: {}</source>
        <translation>同义词：{}</translation>
    </message>
    <message>
        <source>translations: {}</source>
        <translation>中英对应：{}</translation>
    </message>
    <message>
        <source>related words: {}</source>
        <translation>相关词：{}</translation>
    </message>
    <message>
        <source>parts of words: {}</source>
        <translation>部分命中：{}</translation>
    </message>
    <message>
        <source>near in meaning</source>
        <translation>语义相近</translation>
    </message>
    <message>
        <source>this project</source>
        <translation>本项目</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>voted useful</source>
        <translation>曾被标为有用</translation>
    </message>
    <message>
        <source>voted useless</source>
        <translation>曾被标为没用</translation>
    </message>
    <message>
        <source>it may change a memory that matched</source>
        <translation>它可能更正了一条命中的记忆</translation>
    </message>
    <message>
        <source>no room: better ones came first</source>
        <translation>名额已满：有更好的记忆排在前面</translation>
    </message>
    <message>
        <source>the prompt names nothing in particular</source>
        <translation>提问没有指向具体内容</translation>
    </message>
    <message>
        <source>not sure enough: {} is under {}</source>
        <translation>把握不足：{} 低于 {}</translation>
    </message>
    <message>
        <source>covers too little of the prompt: {} is under minCoverage</source>
        <translation>覆盖提问太少：{} 低于最低覆盖率</translation>
    </message>
    <message>
        <source>no clear winner: several match about as well</source>
        <translation>没有明显的最佳项：几条记忆同样匹配</translation>
    </message>
    <message>
        <source>it follows a turn that matched</source>
        <translation>它紧接着一轮命中的对话</translation>
    </message>
    <message>
        <source>it only repeats another memory</source>
        <translation>只是重复了另一条记忆</translation>
    </message>
    <message>
        <source>this project has its own answer</source>
        <translation>本项目有自己的答案</translation>
    </message>
    <message>
        <source>a better memory matches all that it matches</source>
        <translation>它命中的内容，更好的记忆都已命中</translation>
    </message>
    <message>
        <source>too like a better memory</source>
        <translation>与更好的记忆过于相似</translation>
    </message>
    <message>
        <source>a newer memory may have changed it</source>
        <translation>可能已被更新的记忆更正</translation>
    </message>
    <message>
        <source>suppressed by feedback</source>
        <translation>因反馈而被抑制</translation>
    </message>
    <message>
        <source>already in the pool</source>
        <translation>记忆池中已有</translation>
    </message>
    <message>
        <source>A backup&apos;s reason is up to 32 lowercase letters, digits and hyphens.</source>
        <translation>备份原因最多 32 个字符，只能用小写字母、数字和连字符。</translation>
    </message>
    <message>
        <source>A command failed inside the engine ({}).</source>
        <translation>一条命令在引擎内部出错（{}）。</translation>
    </message>
    <message>
        <source>A command may take {} MiB at most; send less.</source>
        <translation>一条命令最多 {} MiB，请减少内容。</translation>
    </message>
    <message>
        <source>A command was set aside in {}. {}</source>
        <translation>一条命令被搁置在 {}。{}</translation>
    </message>
    <message>
        <source>A passphrase needs {} characters or more; choose a longer one.</source>
        <translation>口令至少需要 {} 个字符，请换一个更长的。</translation>
    </message>
    <message>
        <source>A project needs a name; give one.</source>
        <translation>项目需要一个名称，请填写。</translation>
    </message>
    <message>
        <source>A request may hold {} bytes at most; send less.</source>
        <translation>一个请求最多 {} 字节，请减少内容。</translation>
    </message>
    <message>
        <source>A sealed record fails its integrity check; restore a backup.</source>
        <translation>一条加密记录未通过完整性校验，请从备份恢复。</translation>
    </message>
    <message>
        <source>A sealed record is cut short or garbled; restore a backup.</source>
        <translation>一条加密记录不完整或已错乱，请从备份恢复。</translation>
    </message>
    <message>
        <source>A text can be given to one memory at a time; name one id.</source>
        <translation>一次只能修改一条记忆的正文，请只指定一个编号。</translation>
    </message>
    <message>
        <source>Added {}, merged {}, skipped {}.</source>
        <translation>新增 {}，合并 {}，跳过 {}。</translation>
    </message>
    <message>
        <source>An erase does not reach: {}.</source>
        <translation>彻底删除无法触及：{}。</translation>
    </message>
    <message>
        <source>Another process is writing to the pool; close it, or use its socket.</source>
        <translation>另一个进程正在写入记忆池，请关闭它，或改用它的套接字。</translation>
    </message>
    <message>
        <source>Cancelled. What was read is kept; run it again for the rest.</source>
        <translation>已取消。已读取的内容会保留，再运行一次即可补齐。</translation>
    </message>
    <message>
        <source>Dry run: read {} turns and stored nothing.</source>
        <translation>试运行：读取了 {} 轮对话，没有保存任何内容。</translation>
    </message>
    <message>
        <source>Imported {}.</source>
        <translation>已导入 {}。</translation>
    </message>
    <message>
        <source>It could not be opened.</source>
        <translation>无法打开。</translation>
    </message>
    <message>
        <source>It is no frame of an archive.</source>
        <translation>这不是归档的数据帧。</translation>
    </message>
    <message>
        <source>Its MCP server is</source>
        <translation>它的 MCP 服务器</translation>
    </message>
    <message>
        <source>Its hooks are</source>
        <translation>它的钩子</translation>
    </message>
    <message>
        <source>Memory is paused; run `dsh-memory resume` first.</source>
        <translation>记忆已暂停，请先运行 `dsh-memory resume`。</translation>
    </message>
    <message>
        <source>Name the conversation; `dsh-memory show ID` gives a memory&apos;s session.</source>
        <translation>请指定对话；`dsh-memory show ID` 会显示记忆所在的对话。</translation>
    </message>
    <message>
        <source>Name two memories, and one of those two to keep, or none to keep both.</source>
        <translation>请指定两条记忆，再指定保留其中哪一条；不指定则都保留。</translation>
    </message>
    <message>
        <source>No engine is running; open the window or run `dsh-memory serve`.</source>
        <translation>引擎没有运行，请打开窗口或运行 `dsh-memory serve`。</translation>
    </message>
    <message>
        <source>No memory has the id {}; give a whole id, as search shows it.</source>
        <translation>没有编号为 {} 的记忆，请使用搜索结果中的完整编号。</translation>
    </message>
    <message>
        <source>No project is named {}; give its folder&apos;s full path.</source>
        <translation>没有名为 {} 的项目，请给出其文件夹的完整路径。</translation>
    </message>
    <message>
        <source>Nothing could be imported: {}</source>
        <translation>没有导入任何内容：{}</translation>
    </message>
    <message>
        <source>On {} {} was found damaged ({}). All that was intact was recovered and a copy is in {}; `dsh-memory restore --merge NAME` adds what a backup still has.</source>
        <translation>{} 发现 {} 已损坏（{}）。完好的内容都已找回，副本保存在 {}；`dsh-memory restore --merge NAME` 可以补回备份中仍有的内容。</translation>
    </message>
    <message>
        <source>One import takes {} records at most; split the file up.</source>
        <translation>一次最多导入 {} 条记录，请拆分文件。</translation>
    </message>
    <message>
        <source>One memory for all of your coding agents</source>
        <translation>所有编程助手共用的记忆</translation>
    </message>
    <message>
        <source>One of the two is no longer live, so there is nothing to settle.</source>
        <translation>其中一条已不再有效，无需确认。</translation>
    </message>
    <message>
        <source>Regular archives need a passphrase; set one with `dsh-memory archive FOLDER`.</source>
        <translation>定期归档需要口令，请用 `dsh-memory archive FOLDER` 设置。</translation>
    </message>
    <message>
        <source>Removed {}.</source>
        <translation>已移除 {}。</translation>
    </message>
    <message>
        <source>Restart Claude Code if it is running.</source>
        <translation>如果 Claude Code 正在运行，请重启它。</translation>
    </message>
    <message>
        <source>Restart dsh if it is running.</source>
        <translation>如果 dsh 正在运行，请重启它。</translation>
    </message>
    <message>
        <source>Settings carried over: {}.</source>
        <translation>已沿用的设置：{}。</translation>
    </message>
    <message>
        <source>Switched off the plugin {}, which also offers a `memory` tool. Its files are untouched, and `dsh-memory disconnect dsh` switches it on again.</source>
        <translation>已停用同样提供 `memory` 工具的插件 {}。它的文件没有改动，`dsh-memory disconnect dsh` 会重新启用它。</translation>
    </message>
    <message>
        <source>Switched the plugin {} on again.</source>
        <translation>已重新启用插件 {}。</translation>
    </message>
    <message>
        <source>That is not the passphrase of {}; check it and try again.</source>
        <translation>这不是 {} 的口令，请核对后重试。</translation>
    </message>
    <message>
        <source>That memory is private to its workspace; only the person can move it out.</source>
        <translation>这条记忆属于私有工作区，只有你本人可以把它移出。</translation>
    </message>
    <message>
        <source>That setting is not valid: {}.</source>
        <translation>这项设置无效：{}。</translation>
    </message>
    <message>
        <source>The archive folder {} is not there; mount it, or choose another.</source>
        <translation>归档文件夹 {} 不存在，请挂载它或另选一个。</translation>
    </message>
    <message>
        <source>The command is malformed ({}); upgrade the client that sent it.</source>
        <translation>命令格式有误（{}），请升级发送它的客户端。</translation>
    </message>
    <message>
        <source>The comments around the {} row in {} are gone; delete that row yourself and disconnect again.</source>
        <translation>{} 这一行（位于 {}）前后的注释不见了，请手动删除该行后再断开。</translation>
    </message>
    <message>
        <source>The embedding service answered {} ({}); check embeddingBaseUrl and embeddingModel.</source>
        <translation>向量服务返回了 {}（{}），请检查 embeddingBaseUrl 和 embeddingModel。</translation>
    </message>
    <message>
        <source>The embedding service did not answer ({}); start it, or check embeddingBaseUrl.</source>
        <translation>向量服务没有响应（{}），请启动它或检查 embeddingBaseUrl。</translation>
    </message>
    <message>
        <source>The embedding service gave no vector for a text; check that it speaks Ollama&apos;s /api/embed.</source>
        <translation>向量服务没有返回向量，请确认它支持 Ollama 的 /api/embed。</translation>
    </message>
    <message>
        <source>The engine could not be started ({}); run `dsh-memory doctor`.</source>
        <translation>引擎无法启动（{}），请运行 `dsh-memory doctor`。</translation>
    </message>
    <message>
        <source>The engine did not answer within {} s; run `dsh-memory doctor`.</source>
        <translation>引擎在 {} 秒内没有响应，请运行 `dsh-memory doctor`。</translation>
    </message>
    <message>
        <source>The engine failed ({}); close the window and open it again.</source>
        <translation>引擎出错（{}），请关闭窗口后重新打开。</translation>
    </message>
    <message>
        <source>The engine has no receipt for that command; look whether it took effect.</source>
        <translation>引擎没有这条命令的回执，请查看它是否已生效。</translation>
    </message>
    <message>
        <source>The engine is busy.</source>
        <translation>引擎正忙。</translation>
    </message>
    <message>
        <source>The first line of {} is damaged; use another copy.</source>
        <translation>{} 的第一行已损坏，请换一个副本。</translation>
    </message>
    <message>
        <source>The folder {} does not exist; create it or choose another.</source>
        <translation>文件夹 {} 不存在，请创建它或另选一个。</translation>
    </message>
    <message>
        <source>The key {} cannot be read ({}); {}.</source>
        <translation>无法读取密钥 {}（{}）；{}。</translation>
    </message>
    <message>
        <source>The key {} is not {} bytes long; {}.</source>
        <translation>密钥 {} 的长度不是 {} 字节；{}。</translation>
    </message>
    <message>
        <source>The launcher could not be written ({}); mend that and try again.</source>
        <translation>无法写入启动器（{}），请处理后重试。</translation>
    </message>
    <message>
        <source>The note {} cannot be read ({}); check its permissions.</source>
        <translation>无法读取笔记 {}（{}），请检查它的权限。</translation>
    </message>
    <message>
        <source>The note {} is not UTF-8 text; save it again as UTF-8.</source>
        <translation>笔记 {} 不是 UTF-8 文本，请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>The note {} is over {} MiB; split it into smaller files.</source>
        <translation>笔记 {} 超过 {} MiB，请拆成较小的文件。</translation>
    </message>
    <message>
        <source>The plugin {} competes for the `memory` tool</source>
        <translation>插件 {} 与本程序争用 `memory` 工具</translation>
    </message>
    <message>
        <source>The plugin&apos;s files are missing, or are those of another copy of dsh-memory</source>
        <translation>插件文件缺失，或属于另一份 dsh-memory</translation>
    </message>
    <message>
        <source>The pool cannot be opened ({}); check its folder&apos;s permissions.</source>
        <translation>无法打开记忆池（{}），请检查其文件夹的权限。</translation>
    </message>
    <message>
        <source>The pool has been closed; open it again.</source>
        <translation>记忆池已关闭，请重新打开。</translation>
    </message>
    <message>
        <source>The pool is damaged and no memory in it can be read ({}); {}.</source>
        <translation>记忆池已损坏，其中的记忆都无法读取（{}）；{}。</translation>
    </message>
    <message>
        <source>The pool is in use; close the dsh-memory window and try again.</source>
        <translation>记忆池正在使用中，请关闭 dsh-memory 窗口后重试。</translation>
    </message>
    <message>
        <source>The pool was moved to {}, which is gone; mount it, or fix {}.</source>
        <translation>记忆池已移到 {}，但该位置不存在；请挂载它，或修正 {}。</translation>
    </message>
    <message>
        <source>The pool was written in a newer format ({} {}; this program reads {}) and was left untouched; upgrade dsh-memory.</source>
        <translation>记忆池使用了更新的格式（{} {}；本程序支持 {}），未作任何改动，请升级 dsh-memory。</translation>
    </message>
    <message>
        <source>The socket {} cannot be opened ({}); fix its folder.</source>
        <translation>无法打开套接字 {}（{}），请检查它所在的文件夹。</translation>
    </message>
    <message>
        <source>The text has {} characters and a memory holds {}; split it.</source>
        <translation>正文有 {} 字，而一条记忆最多 {} 字，请拆分。</translation>
    </message>
    <message>
        <source>The text is empty; say what to remember.</source>
        <translation>正文是空的，请写下要记住的内容。</translation>
    </message>
    <message>
        <source>The workspace plugin&apos;s `dir` is {}, which holds no {}.</source>
        <translation>工作区插件的 `dir` 是 {}，但其中没有 {}。</translation>
    </message>
    <message>
        <source>There is no backup named {}; `dsh-memory backups` lists them.</source>
        <translation>没有名为 {} 的备份；`dsh-memory backups` 会列出全部备份。</translation>
    </message>
    <message>
        <source>There is no setting {}; `dsh-memory config` lists them.</source>
        <translation>没有 {} 这项设置；`dsh-memory config` 会列出全部设置。</translation>
    </message>
    <message>
        <source>This conversation is no longer recorded; `dsh-memory unforget --session` undoes that.</source>
        <translation>这个对话已不再记录；`dsh-memory unforget --session` 可以撤销。</translation>
    </message>
    <message>
        <source>This workspace is private and that memory is not; save a new memory instead.</source>
        <translation>当前工作区是私有的，而那条记忆不是，请另存一条新记忆。</translation>
    </message>
    <message>
        <source>This writer takes no {} command.</source>
        <translation>当前写入者不接受 {} 命令。</translation>
    </message>
    <message>
        <source>Those are one project already; choose two.</source>
        <translation>它们已经是同一个项目，请选择两个不同的项目。</translation>
    </message>
    <message>
        <source>Writing to {} failed ({}); free space or allow writing there.</source>
        <translation>写入 {} 失败（{}），请腾出空间或开放写入权限。</translation>
    </message>
    <message>
        <source>a memory of its conversation was deleted</source>
        <translation>同一对话中有记忆被删除</translation>
    </message>
    <message>
        <source>already captured</source>
        <translation>已经记录过</translation>
    </message>
    <message>
        <source>already given to this conversation</source>
        <translation>已经提供给这个对话</translation>
    </message>
    <message>
        <source>are not all numbers</source>
        <translation>不全是数字</translation>
    </message>
    <message>
        <source>bad field</source>
        <translation>字段有误</translation>
    </message>
    <message>
        <source>capture is off</source>
        <translation>自动记录已关闭</translation>
    </message>
    <message>
        <source>could have the day or the month first; write it like 2026-03-31</source>
        <translation>分不清日和月的先后，请写成 2026-03-31 的形式</translation>
    </message>
    <message>
        <source>daily notes</source>
        <translation>每日笔记</translation>
    </message>
    <message>
        <source>daily notes copied</source>
        <translation>已复制的每日笔记</translation>
    </message>
    <message>
        <source>daily notes read where they are</source>
        <translation>原地读取的每日笔记</translation>
    </message>
    <message>
        <source>embeddingBaseUrl is not a web address; write it like http://localhost:11434.</source>
        <translation>embeddingBaseUrl 不是网址，请写成 http://localhost:11434 的形式。</translation>
    </message>
    <message>
        <source>empty or too long</source>
        <translation>为空或过长</translation>
    </message>
    <message>
        <source>erased</source>
        <translation>已被彻底删除</translation>
    </message>
    <message>
        <source>far behind a better memory</source>
        <translation>远不如排在前面的记忆</translation>
    </message>
    <message>
        <source>it is only about the prompt before</source>
        <translation>只和上一句提问有关</translation>
    </message>
    <message>
        <source>its {} &apos;{}&apos; {}</source>
        <translation>{} “{}”{}</translation>
    </message>
    <message>
        <source>line {}</source>
        <translation>第 {} 行</translation>
    </message>
    <message>
        <source>no text</source>
        <translation>没有正文</translation>
    </message>
    <message>
        <source>too long</source>
        <translation>过长</translation>
    </message>
    <message>
        <source>unreadable date</source>
        <translation>日期无法识别</translation>
    </message>
    <message>
        <source>{} missing, or set up for another copy of dsh-memory or another dsh home</source>
        <translation>{}缺失，或是为另一份 dsh-memory 或另一个 dsh 主目录设置的</translation>
    </message>
    <message>
        <source>{} more problems are not listed.</source>
        <translation>另有 {} 个问题未列出。</translation>
    </message>
    <message>
        <source>{} of its entries could not be read</source>
        <translation>有 {} 条记录无法读取</translation>
    </message>
    <message>
        <source>{} of its frames could not be read</source>
        <translation>有 {} 个数据帧无法读取</translation>
    </message>
    <message>
        <source>{} projects are named {}; give the folder&apos;s full path.</source>
        <translation>有 {} 个项目名为 {}，请给出文件夹的完整路径。</translation>
    </message>
    <message>
        <source>{} stays on, as its store was not imported: {}</source>
        <translation>{} 的存储没有导入，所以它仍保持启用：{}</translation>
    </message>
    <message>
        <source>{} was not connected.</source>
        <translation>{} 原本就未连接。</translation>
    </message>
    <message>
        <source>{} was written by a newer dsh-memory; upgrade to read it.</source>
        <translation>{} 由更新版本的 dsh-memory 写入，请升级后再读取。</translation>
    </message>
    <message>
        <source>{} {}; repair it and import again.</source>
        <translation>{} {}，请修复后重新导入。</translation>
    </message>
    <message>
        <source>{}, line 1, is not UTF-8 text; save the file as UTF-8.</source>
        <translation>{} 第 1 行不是 UTF-8 文本，请把文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{}, line {}, is not UTF-8 text; save the file as UTF-8.</source>
        <translation>{} 第 {} 行不是 UTF-8 文本，请把文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{}, line {}, is torn or damaged; that one change is lost.</source>
        <translation>{} 第 {} 行不完整或已损坏，那一次改动已丢失。</translation>
    </message>
    <message>
        <source>{}, line {}, was skipped: it {}.</source>
        <translation>已跳过 {} 第 {} 行：{}。</translation>
    </message>
    <message>
        <source>{}, {}, was skipped: {}.</source>
        <translation>已跳过 {}（{}）：{}。</translation>
    </message>
    <message>
        <source>{}{} is not valid YAML, so its settings were not read.</source>
        <translation>{}{} 不是有效的 YAML，没有读取其中的设置。</translation>
    </message>
    <message>
        <source>{}{} {}; repair it and import again.</source>
        <translation>{}{} {}，请修复后重新导入。</translation>
    </message>
    <message>
        <source>deleted here</source>
        <translation>已在本机删除</translation>
    </message>
    <message>
        <source>forgotten</source>
        <translation>已被忘记</translation>
    </message>
    <message>
        <source>its conversation is forgotten</source>
        <translation>所在对话已被忘记</translation>
    </message>
    <message>
        <source>it only repeats a memory</source>
        <translation>只是重复了已有的记忆</translation>
    </message>
    <message>
        <source>inherited from another conversation</source>
        <translation>继承自另一个对话</translation>
    </message>
    <message>
        <source>a subagent&apos;s conversation</source>
        <translation>子助手的对话</translation>
    </message>
    <message>
        <source>its workspace is off</source>
        <translation>所在工作区已关闭</translation>
    </message>
    <message>
        <source>memory was paused then</source>
        <translation>当时记忆已暂停</translation>
    </message>
    <message>
        <source>may still be running</source>
        <translation>可能仍在进行</translation>
    </message>
    <message>
        <source>unreadable log</source>
        <translation>日志无法读取</translation>
    </message>
    <message>
        <source>unreadable note</source>
        <translation>笔记无法读取</translation>
    </message>
    <message>
        <source>daily note already here</source>
        <translation>每日笔记已存在</translation>
    </message>
    <message>
        <source>not JSON</source>
        <translation>不是 JSON</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>exports and archives</source>
        <translation>导出的文件和归档</translation>
    </message>
    <message>
        <source>from this conversation</source>
        <translation>来自这个对话</translation>
    </message>
    <message>
        <source>give a dsh home, a plugin&apos;s store, an archive or a JSON Lines file</source>
        <translation>请选择 dsh 主目录、插件的存储、归档或 JSON Lines 文件</translation>
    </message>
    <message>
        <source>has a two-digit year; write it like 2026-03-31</source>
        <translation>年份只有两位，请写成 2026-03-31 的形式</translation>
    </message>
    <message>
        <source>has the wrong form ({})</source>
        <translation>格式不对（{}）</translation>
    </message>
    <message>
        <source>holds more than one JSON value</source>
        <translation>含有不止一个 JSON 值</translation>
    </message>
    <message>
        <source>is JSON with too deep a nesting or too long a number</source>
        <translation>JSON 嵌套过深或数字过长</translation>
    </message>
    <message>
        <source>is disconnected. Its memories stay in the pool</source>
        <translation>已断开，它的记忆仍保留在记忆池中</translation>
    </message>
    <message>
        <source>is not a date that can be read; write it like 2026-03-31T14:05:00Z</source>
        <translation>不是可识别的日期，请写成 2026-03-31T14:05:00Z 的形式</translation>
    </message>
    <message>
        <source>is not as an export writes it</source>
        <translation>与导出的格式不符</translation>
    </message>
    <message>
        <source>is not valid JSON ({} at column {})</source>
        <translation>不是有效的 JSON（{}，第 {} 列）</translation>
    </message>
    <message>
        <source>is {}; write true or false</source>
        <translation>是 {}，请写 true 或 false</translation>
    </message>
    <message>
        <source>it has no &quot;text&quot;</source>
        <translation>缺少 &quot;text&quot;</translation>
    </message>
    <message>
        <source>it is missing</source>
        <translation>文件缺失</translation>
    </message>
    <message>
        <source>it is nested too deeply</source>
        <translation>嵌套过深</translation>
    </message>
    <message>
        <source>it is not a JSON object</source>
        <translation>不是 JSON 对象</translation>
    </message>
    <message>
        <source>it is not a list of rows</source>
        <translation>不是由行组成的列表</translation>
    </message>
    <message>
        <source>it is not valid JSON: {}</source>
        <translation>不是有效的 JSON：{}</translation>
    </message>
    <message>
        <source>it is not valid TOML: {}</source>
        <translation>不是有效的 TOML：{}</translation>
    </message>
    <message>
        <source>it is over {} bytes</source>
        <translation>超过 {} 字节</translation>
    </message>
    <message>
        <source>it must hold one JSON object</source>
        <translation>内容必须是一个 JSON 对象</translation>
    </message>
    <message>
        <source>its &quot;{}&quot; hooks are not a list of hook groups</source>
        <translation>其中的 &quot;{}&quot; 钩子不是钩子组列表</translation>
    </message>
    <message>
        <source>its &quot;{}&quot; is not an object</source>
        <translation>其中的 &quot;{}&quot; 不是对象</translation>
    </message>
    <message>
        <source>its last entry was cut short</source>
        <translation>最后一条记录不完整</translation>
    </message>
    <message>
        <source>its text is not a string; put it in quotes</source>
        <translation>正文不是字符串，请加上引号</translation>
    </message>
    <message>
        <source>its text is over {} characters; split it up</source>
        <translation>正文超过 {} 字，请拆分</translation>
    </message>
    <message>
        <source>its {} is not a table</source>
        <translation>其中的 {} 不是表</translation>
    </message>
    <message>
        <source>key.bin is not the key that sealed the pool; {}.</source>
        <translation>key.bin 不是加密这个记忆池的密钥；{}。</translation>
    </message>
    <message>
        <source>memory is paused</source>
        <translation>记忆已暂停</translation>
    </message>
    <message>
        <source>names the zone {}, which can mean several; write an offset like +08:00</source>
        <translation>时区 {} 有多种含义，请写成 +08:00 这样的偏移量</translation>
    </message>
    <message>
        <source>nested too deeply</source>
        <translation>嵌套过深</translation>
    </message>
    <message>
        <source>no reason given</source>
        <translation>未说明原因</translation>
    </message>
    <message>
        <source>not a record</source>
        <translation>不是记录</translation>
    </message>
    <message>
        <source>nothing to keep</source>
        <translation>没有值得保留的内容</translation>
    </message>
    <message>
        <source>parts of words</source>
        <translation>部分命中</translation>
    </message>
    <message>
        <source>put the pool&apos;s own key.bin back, or run `dsh-memory reset` to set its files aside and start anew</source>
        <translation>请放回记忆池自己的 key.bin，或运行 `dsh-memory reset` 把现有文件移到一旁后重新开始</translation>
    </message>
    <message>
        <source>restore one of `dsh-memory backups`, or run `dsh-memory reset` to start anew</source>
        <translation>请恢复 `dsh-memory backups` 中的一个备份，或运行 `dsh-memory reset` 重新开始</translation>
    </message>
    <message>
        <source>rows can&apos;t be added to its layout</source>
        <translation>无法按它的排版添加行</translation>
    </message>
    <message>
        <source>the agents&apos; own conversation logs</source>
        <translation>各助手自己的对话日志</translation>
    </message>
    <message>
        <source>the last good settings hold</source>
        <translation>继续沿用上一份有效的设置</translation>
    </message>
    <message>
        <source>the pipe belongs to another user</source>
        <translation>管道属于另一个用户</translation>
    </message>
    <message>
        <source>the workspace {} must be an absolute path</source>
        <translation>工作区 {} 必须是绝对路径</translation>
    </message>
    <message>
        <source>was not connected</source>
        <translation>原本就未连接</translation>
    </message>
    <message>
        <source>written by the memory tool</source>
        <translation>由记忆工具写入</translation>
    </message>
    <message>
        <source>{} (the change is not saved yet, and stays queued).</source>
        <translation>{}（改动尚未保存，仍在队列中）。</translation>
    </message>
    <message>
        <source>{} If capture was off there, run `dsh-memory config capture false`.</source>
        <translation>{} 如果那边关闭了自动记录，请运行 `dsh-memory config capture false`。</translation>
    </message>
    <message>
        <source>{} The address is not this machine: memories and prompts are sent there.</source>
        <translation>{} 该地址不是本机：记忆和提问会被发送到那里。</translation>
    </message>
    <message>
        <source>{} The service was too slow for the last search.</source>
        <translation>{} 上次搜索时服务响应太慢。</translation>
    </message>
    <message>
        <source>{} Until then, search uses words alone.</source>
        <translation>{} 在此之前，搜索只按词语匹配。</translation>
    </message>
    <message>
        <source>Computing vectors with {}: {} of {}.</source>
        <translation>正在用 {} 计算向量：{} / {}。</translation>
    </message>
    <message>
        <source>{} belongs to a dsh-memory pool, not to a plugin; use `dsh-memory restore` for a backup, or `dsh-memory export` where that pool is.</source>
        <translation>{} 属于 dsh-memory 的记忆池，不是插件的存储；备份请用 `dsh-memory restore`，或在那个记忆池所在处运行 `dsh-memory export`。</translation>
    </message>
    <message>
        <source>{} belongs to another user</source>
        <translation>{} 属于另一个用户</translation>
    </message>
    <message>
        <source>{} can&apos;t be used ({}); mend it and try again.</source>
        <translation>无法使用 {}（{}），请修正后重试。</translation>
    </message>
    <message>
        <source>{} can&apos;t be written ({}); check its permissions and try again.</source>
        <translation>无法写入 {}（{}），请检查权限后重试。</translation>
    </message>
    <message>
        <source>{} cannot be read ({}).</source>
        <translation>无法读取 {}（{}）。</translation>
    </message>
    <message>
        <source>{} cannot be read ({}); check its permissions.</source>
        <translation>无法读取 {}（{}），请检查它的权限。</translation>
    </message>
    <message>
        <source>{} cannot be used ({}), so {} until you fix it.</source>
        <translation>无法使用 {}（{}），修正之前：{}。</translation>
    </message>
    <message>
        <source>{} computes `dir` with a script; import that folder by its path.</source>
        <translation>{} 用脚本计算 `dir`，请直接按路径导入那个文件夹。</translation>
    </message>
    <message>
        <source>{} does not begin like a dsh session log, so it was left out.</source>
        <translation>{} 的开头不像 dsh 会话日志，已跳过。</translation>
    </message>
    <message>
        <source>{} does not exist; check the path.</source>
        <translation>{} 不存在，请检查路径。</translation>
    </message>
    <message>
        <source>{} has a damaged line; the rest of it was read.</source>
        <translation>{} 有一行已损坏，其余内容已读取。</translation>
    </message>
    <message>
        <source>{} has fields that a memory lacks, which were left out: {}.</source>
        <translation>{} 含有记忆中没有的字段，已忽略：{}。</translation>
    </message>
    <message>
        <source>{} has format {}; update dsh-memory to read it.</source>
        <translation>{} 的格式版本是 {}，请升级 dsh-memory 后再读取。</translation>
    </message>
    <message>
        <source>{} has lost {} of its {} parts; import another copy for the rest.</source>
        <translation>{} 丢失了 {} 个部分（共 {} 个），请导入另一个副本补齐。</translation>
    </message>
    <message>
        <source>{} has no list of &quot;items&quot;; repair it and import again.</source>
        <translation>{} 中没有 &quot;items&quot; 列表，请修复后重新导入。</translation>
    </message>
    <message>
        <source>{} holds no list of memories; import one of the plugin&apos;s backups instead.</source>
        <translation>{} 中没有记忆列表，请改为导入该插件的备份。</translation>
    </message>
    <message>
        <source>{} holds no memories.</source>
        <translation>{} 中没有记忆。</translation>
    </message>
    <message>
        <source>{} holds no memories; {}.</source>
        <translation>{} 中没有记忆；{}。</translation>
    </message>
    <message>
        <source>{} holds no memory plugin&apos;s store; {}.</source>
        <translation>{} 中没有记忆插件的存储；{}。</translation>
    </message>
    <message>
        <source>{} in {} has a value that cannot be used; set it with `dsh-memory config`.</source>
        <translation>{}（位于 {}）的值无法使用，请用 `dsh-memory config` 设置。</translation>
    </message>
    <message>
        <source>{} is an archive; give its passphrase.</source>
        <translation>{} 是归档，请输入它的口令。</translation>
    </message>
    <message>
        <source>{} is damaged or cut short; use another copy.</source>
        <translation>{} 已损坏或不完整，请换一个副本。</translation>
    </message>
    <message>
        <source>{} is damaged or was sealed with another key; put the {} that wrote it beside it.</source>
        <translation>{} 已损坏，或是用别的密钥加密的；请把写入它时用的 {} 放在它旁边。</translation>
    </message>
    <message>
        <source>{} is damaged, so only its journal was read; import the newest file in {} for the rest.</source>
        <translation>{} 已损坏，只读取了它的日志；请导入 {} 中最新的文件补齐。</translation>
    </message>
    <message>
        <source>{} is damaged: {} of its frames are lost; use another.</source>
        <translation>{} 已损坏，丢失了 {} 个数据帧，请换一个。</translation>
    </message>
    <message>
        <source>{} is damaged; the turns before the damage were read.</source>
        <translation>{} 已损坏，损坏处之前的对话已读取。</translation>
    </message>
    <message>
        <source>{} is encrypted and its key is missing; put the plugin&apos;s {} beside it.</source>
        <translation>{} 已加密但缺少密钥，请把插件的 {} 放在它旁边。</translation>
    </message>
    <message>
        <source>{} is in no folder named for a day; put it in one like 2026-03-31.</source>
        <translation>{} 不在以日期命名的文件夹中，请把它放进 2026-03-31 这样的文件夹。</translation>
    </message>
    <message>
        <source>{} is inside the pool&apos;s own folder; choose another place.</source>
        <translation>{} 位于记忆池自己的文件夹内，请另选位置。</translation>
    </message>
    <message>
        <source>{} is named like an archive; give it a passphrase or another name.</source>
        <translation>{} 的文件名像归档，请设置口令或换个名字。</translation>
    </message>
    <message>
        <source>{} is not a category; use one of {}.</source>
        <translation>{} 不是分类，请从 {} 中选择。</translation>
    </message>
    <message>
        <source>{} is not a file; give the name of one, such as memories.jsonl.</source>
        <translation>{} 不是文件，请给出文件名，例如 memories.jsonl。</translation>
    </message>
    <message>
        <source>{} is not a setting; write {}</source>
        <translation>{} 不是一项设置，请写成 {}</translation>
    </message>
    <message>
        <source>{} is not an agent that can be connected; use {}.</source>
        <translation>{} 不是可以连接的助手，请使用 {}。</translation>
    </message>
    <message>
        <source>{} is not empty, or lies inside the pool; choose a new folder.</source>
        <translation>{} 不是空文件夹，或位于记忆池内，请选择一个新文件夹。</translation>
    </message>
    <message>
        <source>{} is one part of an encrypted store; import the folder that it came from.</source>
        <translation>{} 只是加密存储的一部分，请导入它原来所在的文件夹。</translation>
    </message>
    <message>
        <source>{} is over the {} MiB that one import takes; split it up.</source>
        <translation>{} 超过了单次导入 {} MiB 的上限，请拆分。</translation>
    </message>
    <message>
        <source>{} memories have vectors from {}.</source>
        <translation>{} 条记忆已有来自 {} 的向量。</translation>
    </message>
    <message>
        <source>Paused.</source>
        <translation>已暂停。</translation>
    </message>
    <message>
        <source>Connected dsh in {}. {}</source>
        <translation>已连接 {} 中的 dsh。{}</translation>
    </message>
    <message>
        <source>Connected {}: its hooks and an MCP server. {}</source>
        <translation>已连接 {}：已添加钩子和 MCP 服务。{}</translation>
    </message>
    <message>
        <source>Restart Codex and trust the new hooks under /hooks: it skips them until then.</source>
        <translation>请重启 Codex，并在 /hooks 中信任新的钩子，否则它们不会运行。</translation>
    </message>
    <message>
        <source>{} is disconnected. Its memories stay in the pool.</source>
        <translation>{} 已断开，它的记忆仍保留在记忆池中。</translation>
    </message>
    <message>
        <source>Added {} to the applications menu. The command is {}.</source>
        <translation>已把 {} 添加到应用菜单，命令位于 {}。</translation>
    </message>
    <message>
        <source>Add {} to your PATH to run it by name.</source>
        <translation>把 {} 加入 PATH 后即可直接按名称运行。</translation>
    </message>
    <message>
        <source>Memory is paused; `dsh-memory resume` switches it on again.</source>
        <translation>记忆已暂停，请先点“继续”。</translation>
    </message>
    <message>
        <source>Memory is off in this workspace; `dsh-memory workspace FOLDER shared` switches it on.</source>
        <translation>这个工作区已关闭记忆，可以在“设置 → 工作区”中开启。</translation>
    </message>
    <message>
        <source>Another process is writing to the pool, so it is read-only here; close that one.</source>
        <translation>另一个进程正在写入记忆池，本窗口只读；请先关闭那个进程。</translation>
    </message>
    <message>
        <source>That change can no longer be undone; look in the trash or restore a backup.</source>
        <translation>这项更改已无法撤销；请查看回收站或恢复备份。</translation>
    </message>
</context>
<context>
    <name>ExportDialog</name>
    <message>
        <source>Encrypted archive</source>
        <translation>加密归档</translation>
    </message>
    <message>
        <source>Plain JSON Lines</source>
        <translation>明文 JSON Lines</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Anyone who gets this file can read every memory in it.</source>
        <translation>拿到这个文件的人都能读到其中的全部记忆。</translation>
    </message>
    <message>
        <source>It opens on any machine with the passphrase, and with nothing else.</source>
        <translation>凭口令可在任何电脑上打开，没有口令则无法打开。</translation>
    </message>
    <message>
        <source>Exported {memories}</source>
        <translation>已导出 {memories}</translation>
    </message>
</context>
<context>
    <name>GraphPanel</name>
    <message>
        <source>Graph of memories</source>
        <translation>记忆图谱</translation>
    </message>
    <message>
        <source>Auto-rotate</source>
        <translation>自动旋转</translation>
    </message>
    <message>
        <source>Reset view</source>
        <translation>重置视角</translation>
    </message>
    <message>
        <source>Focus</source>
        <translation>聚焦</translation>
    </message>
    <message>
        <source>Save as picture…</source>
        <translation>保存为图片…</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Saved the picture as {path}</source>
        <translation>图片已保存到 {path}</translation>
    </message>
    <message>
        <source>Drag to rotate, right-drag to pan, scroll to zoom, double-click to reset. Arrows, Shift+arrows, plus, minus and Home do the same.</source>
        <translation>左键拖动旋转，右键拖动平移，滚轮缩放，双击重置。也可以用方向键、Shift+方向键、加号、减号和 Home 键。</translation>
    </message>
    <message>
        <source>Arranging the memories…</source>
        <translation>正在排布记忆…</translation>
    </message>
    <message>
        <source>The graph shows only live memories. Deleted and superseded ones are in the list.</source>
        <translation>图谱只显示有效的记忆，已删除和已被取代的请在列表中查看。</translation>
    </message>
    <message>
        <source>No memories yet. Each one will appear here as a star, near those that are like it.</source>
        <translation>还没有记忆。每条记忆都会成为一颗星，和相似的记忆聚在一起。</translation>
    </message>
    <message>
        <source>No memory passes the filters.</source>
        <translation>没有符合筛选条件的记忆。</translation>
    </message>
    <message>
        <source>Neighbourhood: {count} of {total}</source>
        <translation>邻近：{count}，共 {total}</translation>
    </message>
    <message>
        <source>Matches: {count} of {total}</source>
        <translation>匹配：{count}，共 {total}</translation>
    </message>
    <message>
        <source>Shown: {count} of {total}</source>
        <translation>显示：{count}，共 {total}</translation>
    </message>
    <message>
        <source>1 link</source>
        <translation>1 条关联</translation>
    </message>
    <message>
        <source>{count} links</source>
        <translation>{count} 条关联</translation>
    </message>
    <message>
        <source>Save as picture</source>
        <translation>保存为图片</translation>
    </message>
</context>
<context>
    <name>GraphTab</name>
    <message>
        <source>Fullscreen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>Detach</source>
        <translation>独立窗口</translation>
    </message>
    <message>
        <source>Arranging the memories…</source>
        <translation>正在排布记忆…</translation>
    </message>
</context>
<context>
    <name>HealthPage</name>
    <message>
        <source>Health</source>
        <translation>运行状况</translation>
    </message>
    <message>
        <source>An agent counts as connected once a real event has come from it.</source>
        <translation>只有真正收到过某个助手的事件，才算它已连接。</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>编程助手</translation>
    </message>
    <message>
        <source>Embedding service</source>
        <translation>向量服务</translation>
    </message>
    <message>
        <source>None is set, so nothing leaves this machine. Settings has it under Advanced.</source>
        <translation>未设置，因此没有任何内容离开本机。可以在“设置 → 高级”中配置。</translation>
    </message>
</context>
<context>
    <name>HistoryDialog</name>
    <message>
        <source>Looking…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>Memories</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Conversations</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Dry run</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Bring your history</source>
        <translation>导入历史</translation>
    </message>
    <message>
        <source>Bring it in</source>
        <translation>开始导入</translation>
    </message>
    <message>
        <source>No store of an older plugin and no past conversation was found.</source>
        <translation>没有找到旧插件的数据，也没有找到过去的对话。</translation>
    </message>
    <message>
        <source>Secrets are masked on the way in. Make a workspace private or off first, if you like.</source>
        <translation>导入时会遮蔽密钥和密码。如有需要，请先把工作区设为私有或关闭。</translation>
    </message>
    <message>
        <source>The older plugins&apos; memories and notes: {count}</source>
        <translation>旧插件的记忆和笔记：{count} 条</translation>
    </message>
    <message>
        <source>Past conversations in {agents}: {count}</source>
        <translation>{agents} 中过去的对话：{count} 个</translation>
    </message>
</context>
<context>
    <name>ImportDialog</name>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Passphrase</source>
        <translation>口令</translation>
    </message>
    <message>
        <source>An archive, JSON Lines, or a store of one of the older memory plugins. It merges into the pool, after a backup, and the source is not changed.</source>
        <translation>可以是归档、JSON Lines 或旧记忆插件的数据。先备份，再合并进记忆池，来源不会被改动。</translation>
    </message>
</context>
<context>
    <name>JobDialog</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>{done} of {total}</source>
        <translation>{done} / {total}</translation>
    </message>
    <message>
        <source>Turns that would be read in: {new}. Nothing has been stored.</source>
        <translation>将会读入 {new} 轮对话。目前没有保存任何内容。</translation>
    </message>
    <message>
        <source>Added {added}, merged {merged}, skipped {skipped}.</source>
        <translation>新增 {added} 条，合并 {merged} 条，跳过 {skipped} 条。</translation>
    </message>
    <message>
        <source>Cancelled. What was read is kept; run it again for the rest.</source>
        <translation>已取消。已读入的内容会保留，再运行一次即可导入其余部分。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Skipped {count}: {why}</source>
        <translation>跳过 {count} 条：{why}</translation>
    </message>
    <message>
        <source>Settings carried over: {names}</source>
        <translation>沿用的设置：{names}</translation>
    </message>
</context>
<context>
    <name>Legend</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>分类</translation>
    </message>
</context>
<context>
    <name>ListTab</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Deleted and evicted memories stay here for {days} days.</source>
        <translation>被删除和被淘汰的记忆会在这里保留 {days} 天。</translation>
    </message>
    <message>
        <source>All memories</source>
        <translation>全部记忆</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Pinned memories open every conversation and are never evicted.</source>
        <translation>置顶的记忆会优先出现在对话的开场索引里，也不会被淘汰。</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>已屏蔽</translation>
    </message>
    <message>
        <source>Blocked memories are kept, and never recalled.</source>
        <translation>屏蔽的记忆仍会保留，但不再被召回。</translation>
    </message>
    <message>
        <source>Suppressed</source>
        <translation>已抑制</translation>
    </message>
    <message>
        <source>Marked not useful three times in a row. Useful brings one back.</source>
        <translation>连续三次被标为“没用”。点一次“有用”即可恢复。</translation>
    </message>
    <message>
        <source>To settle</source>
        <translation>待确认</translation>
    </message>
    <message>
        <source>These may contradict an older memory. Select one and say which holds.</source>
        <translation>这些记忆可能与旧记忆矛盾。选中一条，确认以哪条为准。</translation>
    </message>
    <message>
        <source>Daily notes</source>
        <translation>每日笔记</translation>
    </message>
    <message>
        <source>Sections of your daily Markdown notes. They are changed in your own editor.</source>
        <translation>每日 Markdown 笔记中的各个小节，请用你自己的编辑器修改。</translation>
    </message>
    <message>
        <source>Superseded</source>
        <translation>已被取代</translation>
    </message>
    <message>
        <source>A newer statement replaced each of these.</source>
        <translation>这些记忆已被更新的说法取代。</translation>
    </message>
    <message>
        <source>Trash</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>Recalls</source>
        <translation>召回次数</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>Useful rate</source>
        <translation>有用率</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Newest first</source>
        <translation>最新在前</translation>
    </message>
    <message>
        <source>Oldest first</source>
        <translation>最早在前</translation>
    </message>
    <message>
        <source>Most recalled</source>
        <translation>召回最多</translation>
    </message>
    <message>
        <source>Most important</source>
        <translation>最重要</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Erase these…</source>
        <translation>全部彻底删除…</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Clear the filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>全部项目</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>No memory matches</source>
        <translation>没有匹配的记忆</translation>
    </message>
    <message>
        <source>Nothing here</source>
        <translation>这里是空的</translation>
    </message>
    <message>
        <source>Opening the pool…</source>
        <translation>正在打开记忆池…</translation>
    </message>
    <message>
        <source>Only what was stored from one conversation.</source>
        <translation>只显示来自同一个对话的记忆。</translation>
    </message>
    <message>
        <source>No memory holds those exact words. These are the nearest.</source>
        <translation>没有完全包含这些词的记忆，以下是最接近的。</translation>
    </message>
</context>
<context>
    <name>ListingModel</name>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
</context>
<context>
    <name>LogPage</name>
    <message>
        <source>Latest</source>
        <translation>最近</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Conversations</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Injections</source>
        <translation>注入次数</translation>
    </message>
    <message>
        <source>Characters</source>
        <translation>字符数</translation>
    </message>
    <message>
        <source>Nothing has been injected yet.</source>
        <translation>还没有注入过任何内容。</translation>
    </message>
    <message>
        <source>Injected memories</source>
        <translation>注入的记忆</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Useful</source>
        <translation>有用</translation>
    </message>
    <message>
        <source>Not useful</source>
        <translation>没用</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>屏蔽</translation>
    </message>
    <message>
        <source>Show in list</source>
        <translation>在列表中显示</translation>
    </message>
    <message>
        <source>Recall log</source>
        <translation>召回记录</translation>
    </message>
    <message>
        <source>What each conversation was given, and what it cost. Your votes tune later recall.</source>
        <translation>每个对话收到了什么、花了多少字符。你的反馈会影响以后的召回。</translation>
    </message>
    <message>
        <source>Record it again</source>
        <translation>重新记录</translation>
    </message>
    <message>
        <source>Forget this conversation…</source>
        <translation>忘记这个对话…</translation>
    </message>
    <message>
        <source>(opening index)</source>
        <translation>（开场索引）</translation>
    </message>
    <message>
        <source>(no longer in the pool)</source>
        <translation>（已不在记忆池中）</translation>
    </message>
    <message>
        <source>Unblock</source>
        <translation>取消屏蔽</translation>
    </message>
    <message>
        <source>The conversation is recorded again</source>
        <translation>已恢复记录这个对话</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Opening the pool…</source>
        <translation>正在打开记忆池…</translation>
    </message>
</context>
<context>
    <name>MemoryActions</name>
    <message>
        <source>Useful</source>
        <translation>有用</translation>
    </message>
    <message>
        <source>Not useful</source>
        <translation>没用</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>屏蔽</translation>
    </message>
    <message>
        <source>Mark as done</source>
        <translation>标为已完成</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Erase for good…</source>
        <translation>彻底删除…</translation>
    </message>
    <message>
        <source>Open in editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>Copy text</source>
        <translation>复制文本</translation>
    </message>
    <message>
        <source>Show its conversation</source>
        <translation>查看所在对话</translation>
    </message>
    <message>
        <source>Forget its conversation…</source>
        <translation>忘记所在对话…</translation>
    </message>
    <message>
        <source>Marked {memories} as useful</source>
        <translation>已将 {memories}标为有用</translation>
    </message>
    <message>
        <source>Marked {memories} as not useful</source>
        <translation>已将 {memories}标为没用</translation>
    </message>
    <message>
        <source>Pinned {memories}</source>
        <translation>已置顶 {memories}</translation>
    </message>
    <message>
        <source>Unpinned {memories}</source>
        <translation>已取消置顶 {memories}</translation>
    </message>
    <message>
        <source>Blocked {memories} from recall</source>
        <translation>已屏蔽 {memories}</translation>
    </message>
    <message>
        <source>Unblocked {memories}</source>
        <translation>已取消屏蔽 {memories}</translation>
    </message>
    <message>
        <source>Marked {memories} as done</source>
        <translation>已将 {memories}标为完成</translation>
    </message>
    <message>
        <source>Reopened {memories}</source>
        <translation>已将 {memories}标为未完成</translation>
    </message>
    <message>
        <source>Changed the category of {memories}</source>
        <translation>已修改 {memories}的分类</translation>
    </message>
    <message>
        <source>Moved {memories}</source>
        <translation>已移动 {memories}</translation>
    </message>
    <message>
        <source>Moved {memories} to the trash</source>
        <translation>已将 {memories}移入回收站</translation>
    </message>
    <message>
        <source>Restored {memories}</source>
        <translation>已恢复 {memories}</translation>
    </message>
    <message>
        <source>Erased {memories}</source>
        <translation>已彻底删除 {memories}</translation>
    </message>
    <message>
        <source>Erase {memories} for good?</source>
        <translation>彻底删除 {memories}？</translation>
    </message>
    <message>
        <source>The text is removed from the pool, its history, the recall log and every backup. This cannot be undone.</source>
        <translation>文本将从记忆池、历史版本、召回记录和所有备份中移除，且无法撤销。</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>彻底删除</translation>
    </message>
    <message>
        <source>No program opens {path}; set a default editor for Markdown files.</source>
        <translation>没有程序可以打开 {path}，请为 Markdown 文件设置默认编辑器。</translation>
    </message>
    <message>
        <source>Forget this conversation?</source>
        <translation>忘记这个对话？</translation>
    </message>
    <message>
        <source>All that was stored from it goes to the trash, and it is no longer recorded.</source>
        <translation>来自它的所有记忆都会移入回收站，此后也不再记录它。</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>忘记</translation>
    </message>
    <message>
        <source>Forgot the conversation</source>
        <translation>已忘记这个对话</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Move to project</source>
        <translation>移到项目</translation>
    </message>
</context>
<context>
    <name>MemoryDetails</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>More actions</source>
        <translation>更多操作</translation>
    </message>
    <message>
        <source>Show in list</source>
        <translation>在列表中显示</translation>
    </message>
    <message>
        <source>Select a memory to read and edit it.</source>
        <translation>选中一条记忆即可查看和编辑。</translation>
    </message>
    <message>
        <source>Edit memory</source>
        <translation>编辑记忆</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>已选中</translation>
    </message>
    <message>
        <source>The actions above apply to all of them.</source>
        <translation>上方的操作会应用到全部选中的记忆。</translation>
    </message>
</context>
<context>
    <name>MemoryEditor</name>
    <message>
        <source>Text</source>
        <translation>正文</translation>
    </message>
    <message>
        <source>Separated by commas</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
</context>
<context>
    <name>MemoryList</name>
    <message>
        <source>Memories</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Could also be: {categories}</source>
        <translation>也可能是：{categories}</translation>
    </message>
    <message>
        <source>Useful ({count})</source>
        <translation>有用（{count}）</translation>
    </message>
    <message>
        <source>Not useful ({count})</source>
        <translation>没用（{count}）</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Unblock</source>
        <translation>取消屏蔽</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>屏蔽</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Erase for good…</source>
        <translation>彻底删除…</translation>
    </message>
    <message>
        <source>Open in editor</source>
        <translation>在编辑器中打开</translation>
    </message>
</context>
<context>
    <name>MemorySheet</name>
    <message>
        <source>Full text</source>
        <translation>全文</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Evicted because the pool was full. The trash keeps it for {days} days.</source>
        <translation>因记忆池已满而被淘汰，回收站会保留它 {days} 天。</translation>
    </message>
    <message>
        <source>In the trash, which keeps it for {days} days.</source>
        <translation>在回收站中，会保留 {days} 天。</translation>
    </message>
    <message>
        <source>A newer memory replaced this one, so it is no longer recalled.</source>
        <translation>已被一条更新的记忆取代，不再被召回。</translation>
    </message>
    <message>
        <source>Blocked: it stays here, and is never recalled.</source>
        <translation>已屏蔽：仍会保留，但不再被召回。</translation>
    </message>
    <message>
        <source>Not recalled since it was marked not useful three times. Useful brings it back.</source>
        <translation>连续三次被标为“没用”，已停止召回。点“有用”即可恢复。</translation>
    </message>
    <message>
        <source>Show the newer one</source>
        <translation>查看新的记忆</translation>
    </message>
    <message>
        <source>Settled</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>May contradict this, from {time}</source>
        <translation>可能与这条矛盾（{time}）</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>新的</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>旧的</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>都保留</translation>
    </message>
    <message>
        <source>Older memory</source>
        <translation>旧记忆</translation>
    </message>
    <message>
        <source>Which one holds?</source>
        <translation>以哪条为准？</translation>
    </message>
    <message>
        <source>{useful} useful, {useless} not</source>
        <translation>有用 {useful} 次，没用 {useless} 次</translation>
    </message>
    <message>
        <source>{length} characters, from {original}</source>
        <translation>{length} 字，压缩前 {original} 字</translation>
    </message>
    <message>
        <source>{length} characters</source>
        <translation>{length} 字</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建于</translation>
    </message>
    <message>
        <source>Updated</source>
        <translation>更新于</translation>
    </message>
    <message>
        <source>Recalls</source>
        <translation>召回次数</translation>
    </message>
    <message>
        <source>Last recall</source>
        <translation>上次召回</translation>
    </message>
    <message>
        <source>Feedback</source>
        <translation>反馈</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>ID</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Category scores</source>
        <translation>分类得分</translation>
    </message>
    <message>
        <source>Restored the text</source>
        <translation>已恢复文本</translation>
    </message>
    <message>
        <source>Until {time}</source>
        <translation>截至 {time}</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Earlier text</source>
        <translation>历史版本</translation>
    </message>
    <message>
        <source>Earlier texts</source>
        <translation>历史版本</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>Add a note…</source>
        <translation>添加记忆…</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>导入…</translation>
    </message>
    <message>
        <source>Bring your history…</source>
        <translation>导入历史…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Regular archive…</source>
        <translation>定期归档…</translation>
    </message>
    <message>
        <source>Back up now</source>
        <translation>立即备份</translation>
    </message>
    <message>
        <source>Backed up</source>
        <translation>已备份</translation>
    </message>
    <message>
        <source>Clear all…</source>
        <translation>清空全部…</translation>
    </message>
    <message>
        <source>Pause memory</source>
        <translation>暂停记忆</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Add a launcher</source>
        <translation>添加启动器</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>About dsh-memory</source>
        <translation>关于 dsh-memory</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Memory</source>
        <translation>记忆(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Clear the whole pool?</source>
        <translation>清空整个记忆池？</translation>
    </message>
    <message>
        <source>A backup is made first, and Data safety can restore it. Daily notes are not touched.</source>
        <translation>清空前会先备份，之后可在“数据安全”中恢复。每日笔记不受影响。</translation>
    </message>
    <message>
        <source>Clear all</source>
        <translation>清空全部</translation>
    </message>
    <message>
        <source>Cleared the pool</source>
        <translation>已清空记忆池</translation>
    </message>
    <message>
        <source>The launcher is ready</source>
        <translation>启动器已添加</translation>
    </message>
    <message>
        <source>One local, encrypted memory for all your coding agents.</source>
        <translation>所有编程助手共用的一份本地加密记忆。</translation>
    </message>
</context>
<context>
    <name>NoteDialog</name>
    <message>
        <source>Something that your agents should remember</source>
        <translation>希望助手记住的内容</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Pin it, so that it opens every conversation</source>
        <translation>置顶，让它出现在每个对话的开场索引里</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加记忆</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>The pool had this already, so the two were merged</source>
        <translation>记忆池里已有相同内容，两条已合并</translation>
    </message>
    <message>
        <source>Saved in place of an older memory</source>
        <translation>已保存，并取代了一条旧记忆</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
</context>
<context>
    <name>OpenGL</name>
    <message>
        <source>The graph needs OpenGL 3.3, which this display does not offer. Install or update the graphics driver (on Linux, Mesa), or leave the remote desktop, then start dsh-memory again.</source>
        <translation>图谱需要 OpenGL 3.3，但当前显示环境不支持。请安装或更新显卡驱动（Linux 上是 Mesa），或退出远程桌面，然后重新启动 dsh-memory。</translation>
    </message>
    <message>
        <source>The graph needs OpenGL 3.3, but the graphics driver offers only {version}. Update the driver, then start dsh-memory again.</source>
        <translation>图谱需要 OpenGL 3.3，但显卡驱动只支持 {version}。请更新驱动，然后重新启动 dsh-memory。</translation>
    </message>
</context>
<context>
    <name>OpeningPage</name>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Did not fit</source>
        <translation>未能放入</translation>
    </message>
    <message>
        <source>Everything fits.</source>
        <translation>全部都放得下。</translation>
    </message>
    <message>
        <source>What would be injected</source>
        <translation>将要注入的内容</translation>
    </message>
    <message>
        <source>Pin a memory to give it a place.</source>
        <translation>置顶一条记忆，它就会优先放入。</translation>
    </message>
    <message>
        <source>Opening index</source>
        <translation>开场索引</translation>
    </message>
    <message>
        <source>The summary that a new conversation is given once, on its first turn.</source>
        <translation>新对话在第一轮收到的摘要，只发送一次。</translation>
    </message>
    <message>
        <source>Nothing: there is no memory to open with.</source>
        <translation>无：没有可放入开场索引的记忆。</translation>
    </message>
    <message>
        <source>{count} of {limit} characters</source>
        <translation>{count} / {limit} 字符</translation>
    </message>
</context>
<context>
    <name>PassphraseDialog</name>
    <message>
        <source>Passphrase</source>
        <translation>口令</translation>
    </message>
    <message>
        <source>Once more</source>
        <translation>再输一次</translation>
    </message>
    <message>
        <source>The passphrase is too short; use at least {count} characters.</source>
        <translation>口令太短，请至少使用 {count} 个字符。</translation>
    </message>
    <message>
        <source>The two passphrases differ; type them again.</source>
        <translation>两次输入的口令不一致，请重新输入。</translation>
    </message>
</context>
<context>
    <name>PreviewPage</name>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>The exact text</source>
        <translation>完整原文</translation>
    </message>
    <message>
        <source>Outside any project</source>
        <translation>不在任何项目中</translation>
    </message>
    <message>
        <source>Memory is paused.</source>
        <translation>记忆已暂停。</translation>
    </message>
    <message>
        <source>Memory is off in this workspace.</source>
        <translation>这个工作区已关闭记忆。</translation>
    </message>
</context>
<context>
    <name>Prompt</name>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>RecallPage</name>
    <message>
        <source>Type a prompt, as you would to an agent</source>
        <translation>像对助手那样输入一句话</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Hybrid</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>Classic</source>
        <translation>经典</translation>
    </message>
    <message>
        <source>Recall mode</source>
        <translation>召回模式</translation>
    </message>
    <message>
        <source>Use this mode for agents</source>
        <translation>让助手使用这个模式</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>覆盖率</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选记忆</translation>
    </message>
    <message>
        <source>What would be injected</source>
        <translation>将要注入的内容</translation>
    </message>
    <message>
        <source>Try recall</source>
        <translation>召回测试</translation>
    </message>
    <message>
        <source>See what a prompt would bring back, and why. Nothing is stored or counted.</source>
        <translation>看看一句话会召回什么，以及为什么。不会保存任何内容，也不计入召回次数。</translation>
    </message>
    <message>
        <source>Nothing: no memory is relevant enough.</source>
        <translation>无：没有足够相关的记忆。</translation>
    </message>
    <message>
        <source>Type a prompt above.</source>
        <translation>请在上方输入一句话。</translation>
    </message>
    <message>
        <source>{memories}, {count} characters</source>
        <translation>{memories}，{count} 字符</translation>
    </message>
    <message>
        <source>The gate cuts here: nothing below is injected</source>
        <translation>门槛在此：以下内容不会注入</translation>
    </message>
    <message>
        <source>Show in list</source>
        <translation>在列表中显示</translation>
    </message>
</context>
<context>
    <name>RegularArchiveDialog</name>
    <message>
        <source>Regular archive</source>
        <translation>定期归档</translation>
    </message>
    <message>
        <source>None: no archive is written</source>
        <translation>留空则不归档</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Hours apart</source>
        <translation>间隔（小时）</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>保持不变</translation>
    </message>
    <message>
        <source>Have an encrypted archive written to a folder of your choice, such as a sync drive. Keep the passphrase somewhere else: nothing opens the archives without it.</source>
        <translation>定期把加密归档写入你选择的文件夹，例如同步盘。请另行保管口令：没有它就无法打开归档。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>There is no folder {folder}; choose one that exists.</source>
        <translation>文件夹 {folder} 不存在，请选择一个已有的文件夹。</translation>
    </message>
</context>
<context>
    <name>RelatedMemories</name>
    <message>
        <source>No other memory is much like this one.</source>
        <translation>没有与它相近的记忆。</translation>
    </message>
    <message>
        <source>Related memories</source>
        <translation>相关记忆</translation>
    </message>
</context>
<context>
    <name>RestoreDialog</name>
    <message>
        <source>Restore the backup of {time}?</source>
        <translation>恢复 {time} 的备份？</translation>
    </message>
    <message>
        <source>Only add what the pool lacks, and lose nothing</source>
        <translation>只补回缺少的记忆，不丢失任何内容</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>Restored the backup</source>
        <translation>已恢复备份</translation>
    </message>
    <message>
        <source>Checking the backup…</source>
        <translation>正在校验备份…</translation>
    </message>
    <message>
        <source>The backup is intact. The pool as it is now is backed up first.</source>
        <translation>备份完好。恢复前会先备份当前的记忆池。</translation>
    </message>
    <message>
        <source>{memories} would be added</source>
        <translation>将增加 {memories}</translation>
    </message>
    <message>
        <source>{memories} would be lost</source>
        <translation>将丢失 {memories}</translation>
    </message>
    <message>
        <source>{memories} would change</source>
        <translation>将改变 {memories}</translation>
    </message>
</context>
<context>
    <name>RowDelegate</name>
    <message>
        <source>Left off here</source>
        <translation>上次做到这里</translation>
    </message>
</context>
<context>
    <name>Runner</name>
    <message>
        <source>Could not use {path} ({cause}); check it and try again.</source>
        <translation>无法使用 {path}（{cause}），请检查后重试。</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>某个文件</translation>
    </message>
    <message>
        <source>Something unexpected went wrong ({cause}); try again, and report it if it stays.</source>
        <translation>发生了意外错误（{cause}），请重试；如果仍然出现，请反馈给我们。</translation>
    </message>
</context>
<context>
    <name>SearchBox</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search text, tags and categories</source>
        <translation>搜索正文、标签和分类</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>清除搜索</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Quiet</source>
        <translation>克制</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>均衡</translation>
    </message>
    <message>
        <source>Eager</source>
        <translation>积极</translation>
    </message>
    <message>
        <source>System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>While paused, nothing new is stored and nothing is injected.</source>
        <translation>暂停期间不会保存新内容，也不会注入任何内容。</translation>
    </message>
    <message>
        <source>Pause memory</source>
        <translation>暂停记忆</translation>
    </message>
    <message>
        <source>How eager recall is</source>
        <translation>召回的积极程度</translation>
    </message>
    <message>
        <source>Quiet speaks only when it is sure. Eager brings more, and errs more often.</source>
        <translation>“克制”只在有把握时召回；“积极”召回更多，也更容易不相关。</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Hybrid</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>Classic</source>
        <translation>经典</translation>
    </message>
    <message>
        <source>For example: k8s, kubernetes; db, database</source>
        <translation>例如：k8s, kubernetes; 库, 数据库</translation>
    </message>
    <message>
        <source>Recall mode</source>
        <translation>召回模式</translation>
    </message>
    <message>
        <source>Memories per recall</source>
        <translation>每次最多召回条数</translation>
    </message>
    <message>
        <source>Least score</source>
        <translation>最低得分</translation>
    </message>
    <message>
        <source>Least coverage</source>
        <translation>最低覆盖率</translation>
    </message>
    <message>
        <source>Lead over the next</source>
        <translation>领先下一条的幅度</translation>
    </message>
    <message>
        <source>Diversity</source>
        <translation>多样性</translation>
    </message>
    <message>
        <source>Your own synonyms</source>
        <translation>自定义同义词</translation>
    </message>
    <message>
        <source>Opening index, in characters</source>
        <translation>开场索引字符数</translation>
    </message>
    <message>
        <source>Progress lines per project</source>
        <translation>每个项目保留的进度条数</translation>
    </message>
    <message>
        <source>Results of an agent&apos;s search</source>
        <translation>助手搜索的结果条数</translation>
    </message>
    <message>
        <source>Memories before eviction</source>
        <translation>记忆条数上限</translation>
    </message>
    <message>
        <source>None. For example: http://localhost:11434</source>
        <translation>未设置。例如：http://localhost:11434</translation>
    </message>
    <message>
        <source>This address is not this machine: your memories and prompts will be sent there.</source>
        <translation>这个地址不是本机：你的记忆和提问都会被发送到那里。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Embedding service</source>
        <translation>向量服务</translation>
    </message>
    <message>
        <source>Optional. An Ollama-compatible service lets recall match by meaning.</source>
        <translation>可选。接入兼容 Ollama 的服务后，召回可以按语义匹配。</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Remember each turn of a conversation</source>
        <translation>记住每一轮对话</translation>
    </message>
    <message>
        <source>Remind the model to save what is worth keeping</source>
        <translation>提醒模型保存值得记住的内容</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>召回</translation>
    </message>
    <message>
        <source>Match synonyms, abbreviations and misspellings</source>
        <translation>匹配同义词、缩写和拼写错误</translation>
    </message>
    <message>
        <source>Give more weight to similar wording</source>
        <translation>更看重措辞上的相似</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>上限</translation>
    </message>
</context>
<context>
    <name>TestTab</name>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Try recall</source>
        <translation>召回测试</translation>
    </message>
    <message>
        <source>Opening index</source>
        <translation>开场索引</translation>
    </message>
    <message>
        <source>Recall log</source>
        <translation>召回记录</translation>
    </message>
    <message>
        <source>Data safety</source>
        <translation>数据安全</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>运行状况</translation>
    </message>
</context>
<context>
    <name>Toast</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Open the window</source>
        <translation>打开窗口</translation>
    </message>
    <message>
        <source>Resume memory</source>
        <translation>继续记忆</translation>
    </message>
    <message>
        <source>Pause memory</source>
        <translation>暂停记忆</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>dsh-memory (paused)</source>
        <translation>dsh-memory（已暂停）</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>It remembers each conversation with no model call, and brings back what helps in the next one. All of it stays encrypted on this machine, and you can see and correct it here.</source>
        <translation>不调用模型就能记住每次对话，并在下一次对话中带回有用的部分。全部内容加密保存在本机，你可以在这里查看和纠正。</translation>
    </message>
    <message>
        <source>One memory for all your coding agents</source>
        <translation>所有编程助手，共用一份记忆</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>查看…</translation>
    </message>
    <message>
        <source>Bring your history</source>
        <translation>导入历史</translation>
    </message>
    <message>
        <source>Add dsh-memory to your applications menu and your PATH.</source>
        <translation>把 dsh-memory 添加到应用菜单和 PATH。</translation>
    </message>
    <message>
        <source>A preference, a decision, a fact about your set-up.</source>
        <translation>一个偏好、一项决策，或关于开发环境的事实。</translation>
    </message>
    <message>
        <source>Connect an agent</source>
        <translation>连接编程助手</translation>
    </message>
    <message>
        <source>Or start with a note</source>
        <translation>或者先记一条</translation>
    </message>
    <message>
        <source>Open it every day</source>
        <translation>方便每天打开</translation>
    </message>
    <message>
        <source>Found on this machine: {memories} from older plugins, and past conversations: {count}.</source>
        <translation>在本机找到旧插件的 {memories}，以及 {count} 个过去的对话。</translation>
    </message>
</context>
<context>
    <name>Words</name>
    <message>
        <source>Saved note</source>
        <translation>主动保存</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>单条消息</translation>
    </message>
    <message>
        <source>Exchange</source>
        <translation>一问一答</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>活动记录</translation>
    </message>
    <message>
        <source>Daily note</source>
        <translation>每日笔记</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由你指定</translation>
    </message>
    <message>
        <source>set by the model</source>
        <translation>由模型指定</translation>
    </message>
    <message>
        <source>from a tag</source>
        <translation>来自标签</translation>
    </message>
    <message>
        <source>from keywords</source>
        <translation>来自关键词</translation>
    </message>
    <message>
        <source>by default</source>
        <translation>默认分类</translation>
    </message>
    <message>
        <source>Confidence {confidence}, {source}</source>
        <translation>置信度 {confidence}，{source}</translation>
    </message>
    <message>
        <source>Superseded</source>
        <translation>已被取代</translation>
    </message>
    <message>
        <source>Evicted</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>Cleared</source>
        <translation>已清空</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>已屏蔽</translation>
    </message>
    <message>
        <source>Suppressed</source>
        <translation>已抑制</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>This window</source>
        <translation>本窗口</translation>
    </message>
    <message>
        <source>1 memory</source>
        <translation>1 条记忆</translation>
    </message>
    <message>
        <source>{count} memories</source>
        <translation>{count} 条记忆</translation>
    </message>
    <message>
        <source>1 recall</source>
        <translation>召回 1 次</translation>
    </message>
    <message>
        <source>{count} recalls</source>
        <translation>召回 {count} 次</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>Today {time}</source>
        <translation>今天 {time}</translation>
    </message>
    <message>
        <source>Yesterday {time}</source>
        <translation>昨天 {time}</translation>
    </message>
    <message>
        <source>MMM d</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>MMM d, yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
</context>
<context>
    <name>WorkspaceModes</name>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Private</source>
        <translation>私有</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Workspaces appear here once an agent has worked in one.</source>
        <translation>助手在某个工作区工作过之后，它就会出现在这里。</translation>
    </message>
    <message>
        <source>Its memories can be recalled in any workspace.</source>
        <translation>它的记忆可以在任何工作区被召回。</translation>
    </message>
    <message>
        <source>Its memories are recalled only inside it.</source>
        <translation>它的记忆只在它内部被召回。</translation>
    </message>
    <message>
        <source>Nothing is stored from it or injected into it.</source>
        <translation>不保存它的内容，也不向它注入。</translation>
    </message>
</context>
<context>
    <name>WorkspacesPage</name>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Merge into…</source>
        <translation>合并到…</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>A mode covers subfolders, worktrees and what is already stored.</source>
        <translation>模式对子文件夹、worktree 和已保存的记忆同样生效。</translation>
    </message>
    <message>
        <source>Rename the project</source>
        <translation>重命名项目</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Renamed the project</source>
        <translation>已重命名项目</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Its memories and folders become those of this project:</source>
        <translation>它的记忆和文件夹将归入这个项目：</translation>
    </message>
    <message>
        <source>Merge {name}</source>
        <translation>合并 {name}</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Merged the projects</source>
        <translation>已合并项目</translation>
    </message>
    <message>
        <source>Nothing was changed</source>
        <translation>未做任何更改</translation>
    </message>
</context>
</TS>
