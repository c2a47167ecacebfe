"""Simplified Chinese or English, for our own words and for Qt's."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from dsh_memory_app.qt.phrases import TRANSLATIONS


def resolve(choice: str) -> str:
    """`system` becomes the first of the system's languages that we speak."""
    if choice != "system":
        return choice
    spoken = (name.split("-")[0] for name in QLocale.system().uiLanguages())
    return next((code for code in spoken if code in ("en", "zh")), "en")


class Language(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._code = ""
        self._translators: list[QTranslator] = []

    def use(self, choice: str) -> bool:
        """Whether that is a change. Widgets that exist keep their words."""
        code, before = resolve(choice), self._code
        if code == before:
            return False
        self._code = code
        while self._translators:
            QCoreApplication.removeTranslator(self._translators.pop())
        QLocale.setDefault(QLocale("zh_CN" if code == "zh" else "en_US"))
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (
            [("qtbase_zh_CN", qt_folder), ("zh_CN", str(TRANSLATIONS))] if code == "zh" else ()
        ):
            translator = QTranslator(self)
            translator.load(name, folder)
            QCoreApplication.installTranslator(translator)
            self._translators.append(translator)
        return True
