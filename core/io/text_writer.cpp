#include "core/io/text_writer.h"

#include "core/io/input_error.h"
#include "core/io/tr.h"

#include <QIODevice>

#include <cmath>

namespace wmlab {

TextWriter& TextWriter::operator<<(std::string_view text) {
    m_buffer += text;
    if (m_buffer.size() >= std::size_t{1} << 16)
        flush();
    return *this;
}

TextWriter& TextWriter::operator<<(double value) {
    if (!std::isfinite(value))
        return *this << "null";
    // Beyond this size a number without an exponent could be taken for an integer that does not fit.
    const auto format = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e15)
                            ? std::chars_format::fixed
                            : std::chars_format::scientific;
    char digits[40];
    return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), value, format).ptr);
}

TextWriter& TextWriter::operator<<(JsonText value) {
    m_buffer += '"';
    for (const char c : value.text) {
        if (static_cast<unsigned char>(c) < 0x20) {
            m_buffer += c == '\n' ? "\\n" : "\\u00" + QByteArray(1, c).toHex().toStdString();
            continue;
        }
        if (c == '"' || c == '\\')
            m_buffer += '\\';
        m_buffer += c;
    }
    return *this << "\"";
}

TextWriter& TextWriter::operator<<(CsvText value) {
    const std::size_t first = value.text.find_first_not_of(" \n");
    const bool likeFormula = first != std::string_view::npos &&
                             std::string_view("=+-@\t\r").find(value.text[first]) != std::string_view::npos;
    if (!likeFormula && value.text.find_first_of(",;\t\"\r\n") == std::string_view::npos)
        return *this << value.text;
    m_buffer += likeFormula ? "\"'" : "\"";
    for (const char c : value.text)
        m_buffer.append(c == '"' ? 2 : 1, c);
    return *this << "\"";
}

TextWriter& TextWriter::operator<<(JsonWatermark value) {
    return value.watermark == kMinWatermark ? *this << "null" : *this << value.watermark;
}

void TextWriter::flush() {
    if (m_device.write(m_buffer.data(), std::ssize(m_buffer)) != std::ssize(m_buffer))
        throw InputError(
            {}, Tr::tr("Writing failed: %1. Free some space, or write somewhere else.").arg(m_device.errorString()));
    m_buffer.clear();
}

} // namespace wmlab
