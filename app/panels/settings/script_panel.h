#pragma once

#include "app/document/document.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace wmlab {

class CodeEdit;
class TextLabel;

/// The editor of a stream's Lua generator. Each keystroke reruns the scenario, and an error is marked on its line.
class ScriptPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScriptPanel(Document& document);

    QWidget& editor() const;
    /// Whether the user can read the run's error here.
    bool showsError() const;
    QSize minimumSizeHint() const override;
    QSize sizeHint() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QMenu* makeTemplates();
    void refresh();
    void commit();
    void showError();
    std::optional<std::size_t> stream() const;

    Document& m_document;
    QComboBox* m_streams;
    CodeEdit* m_code;
    TextLabel* m_status;
    /// The streams that have a script.
    std::vector<std::size_t> m_scripted;
    /// The script in the editor, as the document has it and as the editor does, which changes line ends.
    std::string m_script;
    QString m_text;
    bool m_loading = false;
};

} // namespace wmlab
