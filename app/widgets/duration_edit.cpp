#include "app/widgets/duration_edit.h"

#include "core/import/layouts/typed/typed_lines.h"
#include "core/text/input_error.h"
#include "core/text/time_text.h"

namespace wmlab {

DurationEdit::DurationEdit(QWidget* parent) : QLineEdit(durationText(0), parent) {
    setAlignment(Qt::AlignRight);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(this, &QLineEdit::editingFinished, this, &DurationEdit::commit);
}

void DurationEdit::setValue(Millis value) {
    if (value != m_value && !isModified())
        setText(durationText(value));
    m_value = value;
}

QSize DurationEdit::sizeHint() const {
    return {fontMetrics().horizontalAdvance("8888.888 s") + 12, QLineEdit::sizeHint().height()};
}

void DurationEdit::commit() {
    if (!isModified())
        return;
    try {
        m_value = parseTypedDuration(text(), m_allowsNegative);
    } catch (const InputError& error) {
        setText(durationText(m_value));
        emit refused(error.problem());
        return;
    }
    setText(durationText(m_value));
    emit edited(m_value);
}

} // namespace wmlab
