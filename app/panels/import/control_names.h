#pragma once

#include <QHash>
#include <QTranslator>

namespace wmlab {

/// The translated title of the control that does in the window what `flag` does on the command line.
QString controlTitle(const QString& flag);

/// The window's translator. In every sentence it puts the title of a control in place of its flag.
///
/// It sees a sentence before that gets its arguments, so a flag in a user's own text stays as it is.
class ControlNames : public QTranslator {
public:
    /// `catalogue` has the sentences in another language, and is empty for English.
    ControlNames(const QString& catalogue, QObject* parent);
    ~ControlNames() override;

    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override;

private:
    /// Each flag's control, by its title in quotes.
    QHash<QString, QString> m_titles;
};

} // namespace wmlab
