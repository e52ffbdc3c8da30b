#include "app/document/lessons/lesson_draft.h"

#include "core/lessons/lesson_file.h"
#include "core/lessons/task.h"

namespace wmlab {

/// An undo step holds the whole lesson, which is cheap: its pages share their records.
class LessonDraft::Edit : public QUndoCommand {
public:
    Edit(LessonDraft& draft, Lesson after, Place place, QString gesture)
        : m_draft(draft), m_other(std::move(after)), m_before(draft.m_place), m_after(place),
          m_gesture(std::move(gesture)) {}

    void undo() override { swapIn(m_before, true); }
    void redo() override {
        swapIn(m_after, m_wasDone);
        m_wasDone = true;
    }
    int id() const override { return m_gesture.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Edit*>(command);
        return next->m_gesture == m_gesture && next->m_before == m_after;
    }

private:
    void swapIn(Place place, bool isReplay) {
        std::swap(m_draft.m_lesson, m_other);
        const bool moves = m_draft.m_place != place;
        m_draft.m_place = place;
        if (isReplay && (moves || m_gesture.isEmpty()))
            emit m_draft.pageChanged();
    }

    LessonDraft& m_draft;
    Lesson m_other;
    Place m_before;
    Place m_after;
    QString m_gesture;
    bool m_wasDone = false;
};

LessonDraft::LessonDraft() {
    connect(&m_undo, &QUndoStack::indexChanged, this, &LessonDraft::changed);
}

LessonDraft::~LessonDraft() {
    m_undo.disconnect(this);
}

void LessonDraft::open(Lesson lesson, const FileStamp& file) {
    m_isOpen = true;
    m_lesson = std::move(lesson);
    m_file = file;
    m_place = m_lesson.steps.empty() ? Place() : Place{0};
    m_undo.clear();
    emit changed();
    emit pageChanged();
}

void LessonDraft::close() {
    m_undo.clear();
    m_isOpen = false;
    m_lesson = {};
    m_file = {};
    m_place = {};
    emit changed();
}

void LessonDraft::setPlace(Place place) {
    m_place = place;
    emit changed();
    emit pageChanged();
}

const LessonStep* LessonDraft::step() const {
    return m_place.step ? &m_lesson.steps[*m_place.step] : nullptr;
}

const Page* LessonDraft::page() const {
    if (step() == nullptr)
        return nullptr;
    return m_place.onReveal ? &*step()->reveal : &step()->page;
}

void LessonDraft::edit(const std::function<void(Lesson&)>& change, const QString& gesture) {
    Lesson lesson = m_lesson;
    change(lesson);
    const bool onReveal = m_place.onReveal && lesson.steps[*m_place.step].reveal;
    push(std::move(lesson), {m_place.step, onReveal}, gesture);
}

void LessonDraft::editStep(const std::function<void(LessonStep&)>& change, const QString& gesture) {
    if (m_place.step)
        edit([&](Lesson& lesson) { change(lesson.steps[*m_place.step]); }, gesture);
}

void LessonDraft::addStep(const Page& page) {
    Lesson lesson = m_lesson;
    const std::size_t index = m_place.step ? *m_place.step + 1 : lesson.steps.size();
    lesson.steps.insert(lesson.steps.begin() + static_cast<std::ptrdiff_t>(index), {page});
    checkLessonLimits(lesson);
    push(std::move(lesson), {index});
}

void LessonDraft::replacePage(const Page& page) {
    edit([&](Lesson& lesson) {
        LessonStep& step = lesson.steps[*m_place.step];
        (m_place.onReveal ? *step.reveal : step.page) = page;
        if (step.task)
            fitTaskToSolution(step);
        checkLessonLimits(lesson);
    });
}

void LessonDraft::moveStep(int by) {
    const std::size_t to = m_place.step.value_or(0) + static_cast<std::size_t>(by);
    if (!m_place.step || to >= m_lesson.steps.size())
        return;
    Lesson lesson = m_lesson;
    std::swap(lesson.steps[*m_place.step], lesson.steps[to]);
    push(std::move(lesson), {to, m_place.onReveal});
}

void LessonDraft::removeStep() {
    if (!m_place.step)
        return;
    Lesson lesson = m_lesson;
    lesson.steps.erase(lesson.steps.begin() + static_cast<std::ptrdiff_t>(*m_place.step));
    const Place place = lesson.steps.empty() ? Place() : Place{std::min(*m_place.step, lesson.steps.size() - 1)};
    push(std::move(lesson), place);
    emit pageChanged();
}

void LessonDraft::save(const QString& path) {
    saveLesson(m_lesson, path);
    m_file = FileStamp::of(path);
    m_undo.setClean();
    emit changed();
}

void LessonDraft::markUnsaved() {
    m_undo.resetClean();
    emit changed();
}

void LessonDraft::push(Lesson lesson, Place place, const QString& gesture) {
    if (lesson != m_lesson || place != m_place)
        m_undo.push(new Edit(*this, std::move(lesson), place, gesture));
}

} // namespace wmlab
