#include "core/text/json_path.h"

#include <algorithm>

namespace wmlab {

JsonPath JsonPath::withStep(Step step) const {
    JsonPath longer = *this;
    longer.m_steps.push_back(std::move(step));
    return longer;
}

QString JsonPath::firstName() const {
    const QString* name = m_steps.empty() ? nullptr : std::get_if<QString>(&m_steps.front());
    return name != nullptr ? *name : QString();
}

QString JsonPath::lastName() const {
    const QString* name = m_steps.empty() ? nullptr : std::get_if<QString>(&m_steps.back());
    return name != nullptr ? *name : QString();
}

std::optional<std::size_t> JsonPath::indexIn(const JsonPath& list) const {
    const auto [inList, next] = std::ranges::mismatch(list.m_steps, m_steps);
    if (inList != list.m_steps.end() || next == m_steps.end() || !std::holds_alternative<std::size_t>(*next))
        return std::nullopt;
    return std::get<std::size_t>(*next);
}

QString JsonPath::text() const {
    QString text;
    for (const Step& step : m_steps) {
        if (const QString* name = std::get_if<QString>(&step))
            text += text.isEmpty() ? *name : u'.' + *name;
        else
            text += QString("[%1]").arg(std::get<std::size_t>(step));
    }
    return text;
}

} // namespace wmlab
