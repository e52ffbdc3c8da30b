#include "core/import/layouts/json/record_lists.h"

#include "core/base/limits.h"
#include "core/import/bytes/text.h"
#include "core/import/layouts/json/json_frames.h"
#include "core/text/input_error.h"
#include "core/text/limit_messages.h"
#include "core/text/tr.h"

namespace wmlab {

void RecordLists::keep(std::span<char> text) {
    constexpr std::size_t kLongestName = 1000;
    for (char& c : text) {
        const bool wasKept = m_keptDepth > 0;
        if (m_inString) {
            m_inString = m_escaped || c != '"';
            m_escaped = !m_escaped && c == '\\';
            if (m_inString && !wasKept && m_string.size() < kLongestName)
                m_string += c;
        } else if (c == '"') {
            m_inString = true;
            m_string.clear();
        } else if (wasKept) {
            m_keptDepth += static_cast<std::size_t>(c == '[') - static_cast<std::size_t>(c == ']');
        } else {
            takeSymbol(c);
        }
        if (!wasKept && m_keptDepth == 0 && c != '\n')
            c = ' ';
    }
}

void RecordLists::takeSymbol(char sign) {
    constexpr qsizetype kMostListed = 8;
    const bool isNear = !m_levels.empty() && m_levels.size() <= kDeepestColumn;
    if (sign == '[' && isNear && !m_wanted.isEmpty() &&
        pathOf(m_levels.size()).compare(m_wanted, Qt::CaseInsensitive) == 0) {
        m_keptDepth = 1;
        m_found = true;
    } else if (sign == '[' || sign == '{') {
        if (sign == '{' && isNear && m_levels.size() > 1 && m_levels.back().isList && m_others.size() < kMostListed &&
            std::all_of(m_levels.begin(), m_levels.end(),
                        [](const Level& level) { return level.index == 0 || !level.isList; })) {
            m_others << pathOf(m_levels.size() - 1);
            m_others.removeDuplicates();
        }
        if (m_levels.size() == limits::kJsonDepth)
            throw InputError({}, jsonTooDeep());
        m_levels.push_back({sign == '['});
    } else if (m_levels.empty()) {
        return;
    } else if (sign == ']' || sign == '}') {
        m_levels.pop_back();
    } else if (sign == ':') {
        m_levels.back().name = m_string;
    } else if (sign == ',') {
        ++m_levels.back().index;
    }
}

QString RecordLists::pathOf(std::size_t levels) const {
    QStringList parts;
    for (const Level& level : std::span(m_levels).first(levels))
        parts << (level.isList ? QString::number(level.index) : text::toQString(level.name));
    return parts.join(u'.');
}

void RecordLists::finish() const {
    if (!m_found) {
        throw InputError(
            Option::Records,
            m_others.isEmpty()
                ? Tr::tr("There is no list %1. The file has no list inside a JSON object, so leave this empty.")
                      .arg(text::quotedList({m_wanted}))
                : Tr::tr("There is no list %1. Give one of %2.")
                      .arg(text::quotedList({m_wanted}), text::quotedList(m_others)));
    }
    if (!m_levels.empty())
        throw InputError({}, Tr::tr("The JSON object is cut off. Close it, or copy the file again."));
}

} // namespace wmlab
