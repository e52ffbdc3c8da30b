#include "app/document/lesson_player.h"

namespace wmlab {

LessonPlayer::LessonPlayer(Document& document) : m_document(document) {
    connect(&document, &Document::opened, this, &LessonPlayer::close);
    connect(&document, &Document::runChanged, this, &LessonPlayer::point);
    connect(&document, &Document::scenarioChanged, this, &LessonPlayer::judgeAttempt);
}

void LessonPlayer::open(Lesson lesson) {
    m_document.open({lesson.steps.front().page.scenario});
    m_lesson = std::move(lesson);
    goTo(0, false);
}

void LessonPlayer::close() {
    if (!isOpen())
        return;
    m_judge.cancel();
    m_lesson.reset();
    emit pageChanged();
}

bool LessonPlayer::hasStrayed() const {
    return m_document.scenario() != page().scenario ||
           (m_document.run()->scenario() == page().scenario && m_document.playhead() != page().playhead);
}

void LessonPlayer::next() {
    if (!isOpen() || isAtEnd())
        return;
    if (step().reveal && !m_revealed)
        goTo(m_step, true);
    else
        goTo(m_step + 1, false);
}

void LessonPlayer::back() {
    if (!isOpen() || isAtStart())
        return;
    if (m_revealed)
        goTo(m_step, false);
    else
        goTo(m_step - 1, m_lesson->steps[m_step - 1].reveal.has_value());
}

void LessonPlayer::choose(std::size_t choice) {
    if (isOpen() && step().prediction && choice < step().prediction->choices.size())
        goTo(m_step, true, choice);
}

void LessonPlayer::restore() {
    if (isOpen())
        goTo(m_step, m_revealed, m_choice);
}

void LessonPlayer::goTo(std::size_t step, bool revealed, std::optional<std::size_t> choice) {
    m_step = step;
    m_revealed = revealed;
    m_choice = choice;
    m_verdict = TaskState::Untried;
    m_judge.cancel();
    m_document.setLive(false);
    m_document.select({});
    m_document.setFocus({});
    if (m_document.scenario() != page().scenario)
        m_document.editScenario(tr("Go to step %1 of the lesson").arg(step + 1), page().scenario);
    // With no path, Save asks for one, and so never writes a bare scenario over the lesson.
    m_document.markSaved(m_document.scenario(), {});
    m_document.setPlayhead(page().playhead);
    m_mustPoint = true;
    point();
    emit pageChanged();
}

void LessonPlayer::point() {
    if (!isOpen() || !m_mustPoint || m_document.run()->scenario() != page().scenario)
        return;
    m_mustPoint = false;
    if (page().pointer)
        m_document.pointAt(page().pointer);
}

void LessonPlayer::judgeAttempt() {
    if (!isOpen() || !step().task || m_revealed)
        return;
    m_judge.replace([this, task = *step().task, start = page().scenario,
                     attempt = m_document.scenario()](const std::stop_token& stop) -> Worker::Then {
        return [this, attempt, verdict = judge(task, start, attempt, stop)] {
            m_verdict = verdict;
            // Doing what the lesson asked is part of stepping through it.
            if (verdict == TaskState::Solved && m_document.path().isEmpty())
                m_document.markSaved(attempt, {});
            emit verdictChanged();
        };
    });
}

} // namespace wmlab
