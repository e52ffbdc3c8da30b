#pragma once

#include "app/document/document.h"
#include "core/lessons/lesson.h"

namespace wmlab {

/// Puts a lesson's page into the document as one undo step, so that Undo brings an experiment back.
class PageLoader : public QObject {
    Q_OBJECT

public:
    explicit PageLoader(Document& document);

    /// `title` names the undo step.
    void show(const Page& page, const QString& title);
    /// The page with the document's scenario, playhead, operator and selection in place of its own, and that view.
    /// Throws InputError if the run is out of date.
    Page withCurrentView(Page page, const QString& view) const;

signals:
    /// The window must now show the page's view.
    void shown(const Page& page);

private:
    void point();

    Document& m_document;
    /// A pointer means nothing until the page's own run has come.
    std::optional<Page> m_toPointAt;
};

} // namespace wmlab
