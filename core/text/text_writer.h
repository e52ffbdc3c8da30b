#pragma once

#include <QString>

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

class QIODevice;

namespace wmlab {

/// Users' text without the control characters that a terminal would act on, and that HTML forbids.
QString printable(QString text);

/// How wide the text is in a terminal, which gives a Chinese character two columns.
qsizetype terminalColumns(const QString& text);

/// Users' text, to be written as a JSON string.
struct JsonText {
    std::string_view text;
};

void appendJsonText(std::string& json, std::string_view text);

/// Users' text, to be written as a CSV field that no spreadsheet takes for a formula.
struct CsvText {
    std::string_view text;
};

/// Without this at the start of a CSV file, a spreadsheet garbles Chinese.
inline constexpr const char* kSpreadsheetMark = "\xEF\xBB\xBF";

/// Writes millions of lines without making a document of them first. Throws InputError if the device fails.
class TextWriter {
public:
    explicit TextWriter(QIODevice& device) : m_device(device) {}

    TextWriter& operator<<(std::string_view text);
    TextWriter& operator<<(const char* text) { return *this << std::string_view(text); }
    TextWriter& operator<<(bool value) { return *this << (value ? "true" : "false"); }
    /// The shortest form that reads back exactly; `null` if it is not finite.
    TextWriter& operator<<(double value);
    TextWriter& operator<<(JsonText value);
    TextWriter& operator<<(CsvText value);

    template <std::integral Integer>
    TextWriter& operator<<(Integer value) {
        char digits[24];
        return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), value).ptr);
    }

    /// Must be called at the end, since a destructor could not report failure.
    void flush();

private:
    QIODevice& m_device;
    std::string m_buffer;
};

} // namespace wmlab
