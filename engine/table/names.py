"""What a column's name says about it, in the commoner languages."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The column holds classes, even where they are written as numbers.
CLASS_WORDS = _words("""
    class classes label labels klasse classe clase klasa klass třída sınıf kelas etiqueta étiquette
    etichetta etykieta rótulo класс клас метка 类别 類別 分类 分類 标签 標籤 ラベル クラス 클래스
    레이블 라벨
""")
KIND_WORDS = _words("""
    category species variety cultivar digit letter kategorie catégorie categoría categoria especie
    espèce sorte категория 种类 品种
""")
# The column is what should be learned, whether a class or a number.
TARGET_WORDS = _words("""
    target outcome ziel zielwert zielvariable zielgrösse cible objetivo alvo doel hedef цель исход
    目标 目標 因变量 目的変数 正解 타겟
""")
# Nearly always learned when they are the whole name, but not in "response time".
OUTCOME_WORDS = _words("""
    y output response dependent diagnosis survived churn churned diagnose diagnostic diagnóstico
    ausgabe sortie salida диагноз 输出 輸出 出力 诊断
""")
# Often learned, and often an input.
LIKELY_WORDS = KIND_WORDS | _words("""
    result price cost rent salary wage sales charges yield strength quality grade score rating mpg
    default fraud spam ergebnis preis résultat prix resultado precio preço risultato prezzo wynik
    cena результат цена 结果 結果 价格 価格
""")
# Seldom learned.
BACKGROUND_WORDS = _words("""
    sex gender geschlecht sexe sexo пол 性别 性別 fold split batch month weekday
""")
REMARK_WORDS = _words("""
    remark remarks comment comments note notes memo bemerkung bemerkungen kommentar anmerkung notiz
    remarque remarques commentaire commentaires comentario comentarios observaciones observações
    notas opmerking uwagi примечание комментарий 备注 備註 備考 비고
""")
# Rows that share one resemble each other, and new rows come from new ones.
GROUP_WORDS = _words("""
    batch lot site plate wafer specimen animal donor household clinic hospital centre center school
    farm speaker lote 批次 批号 批號 患者 病人 受试者 受試者 站点 站點 ロット
""")
YEAR_WORDS = _words("year yr jahr année año ano anno rok 年 年份 год")
# These name a year only where the values agree.
DATING_WORDS = _words("built born founded released season vintage cohort yob baujahr jahrgang")


def words_in(name: str) -> list[str]:
    """The words of "SalePrice" or "sale_price", in lower case. Never an empty list."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    return re.findall(r"n°|[^\W_]+|[#№]", spaced) or [""]


def names_classes(name: str) -> bool:
    """True of "class", "Wine type label" and "class_id", but not of "class size"."""
    words = [word for word in words_in(name) if word not in ("id", "no", "code", "index")]
    return bool(words) and (words[-1] in CLASS_WORDS or words[-1] in KIND_WORDS)


def series_of(name: str) -> str | None:
    """What "pixel7" and "pixel8" share, or "400.5" and "402"; None for a name with no number."""
    series, count = re.subn(r"\d+([.,]\d+)?", "#", name.casefold())
    return series if count else None
