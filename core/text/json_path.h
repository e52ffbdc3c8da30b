#pragma once

#include <QString>

#include <concepts>
#include <optional>
#include <variant>
#include <vector>

namespace wmlab {

/// The way to a setting or other value in a JSON file: `JsonPath("streams") / 0 / "rate"` is `streams[0].rate`.
class JsonPath {
public:
    JsonPath() = default;
    explicit JsonPath(const QString& name) : m_steps{name} {}

    JsonPath operator/(const QString& name) const { return withStep(name); }
    JsonPath operator/(std::integral auto index) const { return withStep(static_cast<std::size_t>(index)); }
    bool operator==(const JsonPath&) const = default;

    /// These are empty if that step is an index, or the path is empty.
    QString firstName() const;
    QString lastName() const;
    /// The index that follows `list`, if the path starts with that.
    std::optional<std::size_t> indexIn(const JsonPath& list) const;
    QString text() const;

private:
    using Step = std::variant<QString, std::size_t>;

    JsonPath withStep(Step step) const;

    std::vector<Step> m_steps;
};

} // namespace wmlab
