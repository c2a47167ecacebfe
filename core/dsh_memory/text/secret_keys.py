"""Keys and tokens that their own shape gives away, wherever they stand."""

import binascii
import re
from collections.abc import Iterator

from dsh_memory.text.patterns import lazy_pattern
from dsh_memory.text.secret_values import Span, is_placeholder, looks_random

_LONG_RUN = lazy_pattern(r"[A-Za-z0-9_.+/=~:-]{18,}")
# Not `\b`, which sees no boundary beside Chinese. An escaped newline or `=` may come just before a key.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%3D)|(?<=%20))"
# What vendors put before the random part.
_PREFIX = r"""
    (?:sk|csk|xai|pplx|nvapi|tvly|pypi|xox[a-z]|xapp|GOCSPX|NRAK|xkeysib|p8e|pul|ico|HRKU|PMAK|fio-u|tk-us
      |tskey|FLWSECK(?:_TEST)?|AGE-SECRET-KEY|bedrock-api-key|bce-v3/ALTAK|sq0atp|sq0csp|s-s4t2(?:ud|af)
      |gl(?:pat|ptt|rt|dt|ft|cbt|oas|agent|soat|imt|ffct))-
  | (?:gh[pousr]|github_pat|hf|api_org|npm|gsk|r8|sk|rk_live|rk_test|rk_prod|whsec|shp(?:at|ca|pa|ss)
      |dckr_[op]at|lin_api|sntry[su]|glsa|glc|sbp|sb_secret|pscale|ntn|figd|lsv2|pcsk|rubygems|nfp|vc[pkair]
      |do[opr]_v1|jina|ops|AIK|CLOJARS|CCDB1|ddp|apk|cog|essu|phx|pnu|rdme|sgp|tgp_v1|ucat|wandb_v1|sm_[aps]at
      |(?:duffel|shippo)_(?:live|test))_
  | (?:ya29|hv[sbr]|dp\.(?:pt|st|sa|ct)|SG|STS|sl|xoxe|dt0c01|[a-z0-9]{14}\.atlasv1)\.
  | (?:pat|sat)\.[\w-]{22}\. | v1\.0-[0-9a-f]{24}- | fm[12]r?_ | ZXlK
  | AIza | ABSK | ATATT3 | GR1348941 | cnvca | eyJrIjoi | 1//0 | sha256~
"""
_VENDOR_KEY = lazy_pattern(rf"""(?xa){_START}(?:
    (?:{_PREFIX})[\w.+/=-]{{15,}}[\w+/=-]
  | (?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{{16,}} | (?:LTAI|AKID|AKLT)[A-Za-z0-9]{{12,}}
  | (?:dapi|SK|key-|fc-|SEC)[0-9a-f]{{32,}} | EAA[A-Z][\w-]{{40,}} | API-[A-Z0-9]{{26,}}
  | [0-9a-f]{{32}}-us\d\d?                                # Mailchimp
  | pat[A-Za-z0-9]{{14}}\.[0-9a-f]{{64}}                  # Airtable
  | A3-[A-Z0-9]{{6}}(?:-[A-Z0-9]{{5,11}}){{4,5}}          # 1Password
  | [0-9a-f]{{32}}\.[A-Za-z0-9]{{16}}(?![A-Za-z0-9])      # Zhipu
  | (?:bot)?\d{{8,10}}:AA[\w-]{{30,}}                     # Telegram
  | [MNO][\w-]{{23,27}}\.[\w-]{{6}}\.[\w-]{{27,}}         # Discord
  | [\w~.-]{{3}}\dQ~[\w~.-]{{31,34}}                      # Microsoft Entra
  | (?<![_-])eyJ[\w-]{{8,}}={{0,2}}\.[\w-]{{2,}}={{0,2}}(?:\.[\w-]+){{0,3}}  # JSON Web Token
)""")
# Hashes are hexadecimal and ids are shorter, so mixed letters of this length are a key of some vendor.
_UNKNOWN_KEY = lazy_pattern(
    r"(?!pk_|cs_|Qm)(?:[A-Za-z][A-Za-z0-9]{1,9}[_-]){0,2}([A-Za-z0-9][A-Za-z0-9+/]{31,87})={0,2}"
)
_SAYS_IT_IS_PUBLIC = lazy_pattern(
    r"(?i)(?<![a-z])(?:ids?|cid|h1|tx|etag|oid)(?![a-z])|(?-i:Id)|hash|sha-?\d|md5|sum|digest|integrity|"
    r"fingerprint|pub|ssh-|nonce|address|base64|cursor|commit|wallet|公钥|地址|哈希|校验|指纹|摘要|编号|钱包"
)
_CONTEXT_CHARS = 40


def shaped_secrets(text: str) -> Iterator[Span]:
    for run in _LONG_RUN.finditer(text):
        start, end = run.span()
        for known in _VENDOR_KEY.finditer(text, start, end):
            if _is_generated(known[0]):
                yield known.span()
        if key := _UNKNOWN_KEY.fullmatch(run[0].rstrip(".:")):
            before = text[max(start - _CONTEXT_CHARS, 0) : start + key.start(1)]
            if _is_opaque(key[1]) and not _SAYS_IT_IS_PUBLIC.search(f"{before} {text[end : end + 12]}"):
                yield start, start + key.end()


def decoded_text(encoded: str) -> str:
    """Empty unless it is Base64 of readable text."""
    try:
        decoded = binascii.a2b_base64(encoded + "==").decode()
    except ValueError:
        return ""
    return decoded if "".join(decoded.split()).isprintable() else ""


def _is_generated(key: str) -> bool:
    """As against `sk-learn-compatible-estimators` or `ghp_xxxx…`."""
    return not is_placeholder(key) and (looks_random(key) or re.search("[A-Za-z0-9]{16}", key) is not None)


def _is_opaque(value: str) -> bool:
    return (
        all(re.search(letters, value) for letters in ("[a-z]", "[A-Z]", "[G-Zg-z]"))
        and looks_random(value)
        and not re.search("/[a-z]{3,}/|AAAA", value)
        and not decoded_text(value)
    )
