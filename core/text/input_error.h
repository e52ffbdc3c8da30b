#pragma once

#include "core/text/json_path.h"
#include "core/text/option.h"

#include <exception>

namespace wmlab {

/// A line of a text, from 1.
struct LineNumber {
    std::size_t number = 0;
};

/// Where an error is. A QString is a name as the user wrote it, such as that of a file or a server. `{}` is no place.
using ErrorPlace = std::variant<QString, LineNumber, JsonPath, Option>;

/// Bad input or usage: where it is, and translated sentences on its cause and what to do.
class InputError : public std::exception {
public:
    InputError(ErrorPlace place, QString problem) : m_places{std::move(place)}, m_problem(std::move(problem)) {}

    /// The same error inside a larger place, such as the file that has its line.
    InputError within(ErrorPlace outer) const;
    /// The same error with more said after it.
    InputError withAdvice(const QString& advice) const;

    /// The outermost place of that type, if there is one.
    template <typename Place>
    std::optional<Place> place() const {
        for (const ErrorPlace& each : m_places) {
            if (const Place* found = std::get_if<Place>(&each))
                return *found;
        }
        return std::nullopt;
    }
    /// All its places, for people: `orders.csv: line 3`.
    QString placeText() const;
    const QString& problem() const { return m_problem; }
    /// The places, then the problem.
    QString message() const;
    const char* what() const noexcept override { return "wmlab::InputError"; }

private:
    /// The outermost first.
    std::vector<ErrorPlace> m_places;
    QString m_problem;
};

} // namespace wmlab
