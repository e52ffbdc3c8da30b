#pragma once

#include <QFrame>

namespace wmlab {

class Document;

/// Stands above the views for as long as they show a simpler job than the user's, and cannot be dismissed.
class IncompleteBar : public QFrame {
    Q_OBJECT

public:
    explicit IncompleteBar(Document& document);
};

} // namespace wmlab
