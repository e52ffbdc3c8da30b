#include "app/document/lessons/page_loader.h"

namespace wmlab {

PageLoader::PageLoader(Document& document) : m_document(document) {
    connect(&document, &Document::runChanged, this, &PageLoader::point);
    connect(&document, &Document::opened, this, [this] { m_toPointAt.reset(); });
}

void PageLoader::show(const Page& page, const QString& title) {
    m_toPointAt.reset();
    m_document.setLive(false);
    m_document.select({});
    if (m_document.scenario() != page.scenario)
        m_document.editScenario(title, page.scenario);
    m_document.setFocus({page.stage});
    // With no path, Save asks for one, and so never writes a bare scenario over the lesson.
    m_document.markSaved(m_document.scenario(), {});
    m_document.setPlayhead(page.playhead);
    m_toPointAt = page;
    point();
    emit shown(page);
}

Page PageLoader::withCurrentView(Page page, const QString& view) const {
    m_document.requireCurrentRun();
    const Run& run = *m_document.run();
    page.scenario = run.scenario();
    page.playhead = m_document.playhead();
    page.view = view;
    page.stage = run.stageIndex();
    page.pointer = pointerTo(m_document.selection(), run, page.playhead);
    return page;
}

void PageLoader::point() {
    if (!m_toPointAt || m_document.run()->scenario() != m_toPointAt->scenario)
        return;
    const Page page = *std::exchange(m_toPointAt, std::nullopt);
    try {
        if (page.pointer)
            m_document.pointAt(itemOf(page.pointer, *m_document.run(), page.playhead));
    } catch (const InputError&) {
        // Only a draft can point at nothing, and its editor says so.
        m_document.select({});
    }
}

} // namespace wmlab
