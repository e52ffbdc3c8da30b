#pragma once

#include <QString>

#include <exception>

namespace wmlab {

/// Bad input or usage, as one translated message: the place, then the cause and its remedy.
class InputError : public std::exception {
public:
    /// `place` is a line, a path in a scenario or a flag, and may be empty.
    InputError(QString place, QString problem) : m_place(std::move(place)), m_problem(std::move(problem)) {}

    /// The same error, with the file or other surrounding named first.
    InputError within(const QString& outer) const {
        return {m_place.isEmpty() ? outer : outer + QStringLiteral(": ") + m_place, m_problem};
    }

    const QString& place() const { return m_place; }
    const QString& problem() const { return m_problem; }
    QString message() const { return m_place.isEmpty() ? m_problem : m_place + QStringLiteral(": ") + m_problem; }
    const char* what() const noexcept override { return "wmlab::InputError"; }

private:
    QString m_place;
    QString m_problem;
};

} // namespace wmlab
