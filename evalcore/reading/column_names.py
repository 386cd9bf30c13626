"""What a column's name hints at, in English and in Vietnamese with or without its accents."""

import re
import unicodedata

ID = r"(.* )?(id|uuid|mssv|msv|sbd|cccd|cmnd|sdt)|(id|ma(?! luc))( .*)?"
COUNTER = r"stt|tt|so thu tu|no|nr|index|row|rownames|unnamed 0|(.* )(no|code)|"
UNNAMED_FIRST = r"column 1"
# Someone or something that may own several rows.
OWNER = (
    r"(ten |ma |so )?(patient|subject|subj|participant|respondent|person|individual|user"
    r"|customer|client|student|pupil|employee|member|player|speaker|author|household|account"
    r"|device|worker|animal|store|shop|firm|company|benh nhan|khach hang|sinh vien|hoc sinh"
    r"|nhan vien|nguoi dung|tai khoan|thiet bi|cua hang|cong ty|ho va ten|ho ten|full name"
    r"|tac gia|giao vien|ho gia dinh) ?(id|name|no|nr|num|number|code|key)?"
)
# An ordinary category or a quantity, however many values it has.
ORDINARY = (
    rf"(?!{OWNER}$)"
    r"(.* )?(city|town|district|province|state|county|country|nation|region|zone|ward"
    r"|zip|zipcode|postcode|postal|category|type|kind|species|breed|brand|make|manufacturer"
    r"|colou?r|job|occupation|education|department|major|industry|genre|language|grade|level"
    r"|age|year|month|week|day|date|hour|time|timestamp|count|score|size|dose|weight|height|area"
    r"|price|cost|amount|income|salary|revenue|sales|population|total"
    r"|thanh pho|tinh|quan|huyen|phuong|quoc gia|vung|khu vuc|noi sinh|loai|mau sac|nghe|nganh"
    r"|tuoi|nam|thang|tuan|ngay|gio|diem|so luong|dien tich|gia|tien|luong|thu nhap|doanh thu"
    r"|dan so|neighbou?rhood)( .*)?"
)
PERIOD = r"year|month|week|day|date|period|timestamp|nam|thang|tuan|ngay"
BIRTH = r".*(birth|\bborn\b|\bdob\b|\b(ngay|nam) ?sinh\b|sinh nhat).*"
TARGET = r"target|class|label|nhan"
LAST_TARGET = r"y|outcome|result|response|ket qua"  # elsewhere in a table these may be features


def is_called(name: str, *patterns: str) -> bool:
    """Whether the name, as plain lower-case words, is one of these patterns.

    >>> is_called("MãBệnhNhân", ID), is_called("patient_no", OWNER), is_called("paid", ID)
    (True, True, False)
    """
    letters = unicodedata.normalize("NFD", name.replace("đ", "d").replace("Đ", "D"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", plain).casefold().strip()
    return any(re.fullmatch(pattern, words) for pattern in patterns)
