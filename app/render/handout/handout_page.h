#pragma once

#include "app/render/files/picture.h"
#include "core/text/html.h"

#include <QStringList>

#include <functional>

namespace wmlab {

/// A web page that holds each of its texts and pictures in several languages. Its script shows the chosen one.
class HandoutPage {
public:
    /// It is called once for each language, and translates into that language.
    using Wording = std::function<QString()>;

    /// `languages` are those of the lesson, and `choice` is as Handout::language. Throws InputError.
    HandoutPage(const QStringList& languages, const QString& choice);

    html::Markup words(const Wording& wording) const;
    /// The picture is painted once for each language.
    html::Markup figure(const Picture& picture, const Wording& description);
    /// The whole page, with its style sheet, its script and the buttons that choose a language.
    QString document(const QString& title, const html::Markup& body) const;

private:
    html::Markup languageButtons() const;

    QStringList m_languages;
    QString m_choice;
    int m_pictureCount = 0;
};

} // namespace wmlab
