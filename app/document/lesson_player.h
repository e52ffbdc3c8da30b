#pragma once

#include "app/document/document.h"
#include "core/lessons/task.h"

namespace wmlab {

/// The open lesson and the place in it. It puts each page into the document as one undo step, so that Undo brings an
/// experiment back, and it closes when the document opens anything else.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    explicit LessonPlayer(Document& document);

    /// Replaces the document's contents without asking.
    void open(Lesson lesson);
    /// Leaves the scenario as it stands.
    void close();
    bool isOpen() const { return m_lesson.has_value(); }

    // These need an open lesson.
    const Lesson& lesson() const { return *m_lesson; }
    std::size_t stepNumber() const { return m_step; }
    const LessonStep& step() const { return m_lesson->steps[m_step]; }
    const Page& page() const { return m_revealed ? *step().reveal : step().page; }
    /// Whether the step's answer or solution is on show.
    bool isRevealed() const { return m_revealed; }
    bool isAtStart() const { return m_step == 0 && !m_revealed; }
    bool isAtEnd() const { return m_step + 1 == m_lesson->steps.size() && (m_revealed || !step().reveal); }
    /// Whether the user has changed the page's scenario or moved its playhead.
    bool hasStrayed() const;
    /// The choice that revealed the answer, if one did.
    std::optional<std::size_t> choice() const { return m_choice; }
    /// On the user's newest attempt at the step's task.
    TaskState verdict() const { return m_verdict; }
    bool isJudging() const { return m_judge.isBusy(); }

    /// Reveals, or goes to the next step. Neither does anything past an end.
    void next();
    void back();
    void choose(std::size_t choice);
    /// Puts the page back as the lesson has it.
    void restore();

signals:
    /// A page was put on show, or the lesson closed.
    void pageChanged();
    void verdictChanged();

private:
    void goTo(std::size_t step, bool revealed, std::optional<std::size_t> choice = {});
    void point();
    void judgeAttempt();

    Document& m_document;
    std::optional<Lesson> m_lesson;
    std::size_t m_step = 0;
    bool m_revealed = false;
    std::optional<std::size_t> m_choice;
    TaskState m_verdict = TaskState::Untried;
    /// A pointer means nothing until the page's own run has come.
    bool m_mustPoint = false;
    Worker m_judge;
};

} // namespace wmlab
