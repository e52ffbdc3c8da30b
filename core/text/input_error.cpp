#include "core/text/input_error.h"

#include "core/text/tr.h"

#include <QStringList>

namespace wmlab {
namespace {

struct PlaceAsText {
    QString operator()(const QString& name) const { return name; }
    QString operator()(LineNumber line) const { return Tr::tr("line %1").arg(line.number); }
    QString operator()(const JsonPath& path) const { return path.text(); }
    QString operator()(Option option) const { return optionName(option); }
};

} // namespace

InputError InputError::within(ErrorPlace outer) const {
    InputError error = *this;
    error.m_places.insert(error.m_places.begin(), std::move(outer));
    return error;
}

InputError InputError::withAdvice(const QString& advice) const {
    InputError error = *this;
    error.m_problem += u' ' + advice;
    return error;
}

QString InputError::placeText() const {
    QStringList texts;
    for (const ErrorPlace& place : m_places)
        texts << std::visit(PlaceAsText(), place);
    texts.removeAll(QString());
    return texts.join(": ");
}

QString InputError::message() const {
    const QString places = placeText();
    return places.isEmpty() ? m_problem : places + ": " + m_problem;
}

} // namespace wmlab
