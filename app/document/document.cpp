#include "app/document/document.h"

#include "app/document/memory_alarm.h"
#include "app/document/pin.h"
#include "core/io/recording/typed_syntax.h"
#include "core/io/run_text.h"
#include "core/io/validation.h"
#include "core/model/limits.h"
#include "core/query/attempts.h"
#include "core/query/windows.h"

#include <QFileInfo>

namespace wmlab {
namespace {

constexpr int kUndoSteps = 1000;

/// The same thing in another run, whose indexes may differ.
Item carriedOver(Item selection, const Run& from, const Run& to) {
    if (selection.kind == Item::Kind::Record && from.stageIndex() == 0 && to.stageIndex() == 0 &&
        to.scenario().input.startsWith(from.scenario().input)) {
        const std::optional<std::size_t> row = sameRowIn(to, from, selection.index);
        return row ? Item{Item::Kind::Record, *row} : Item{};
    }
    if (!selection || to.stageIndex() != from.stageIndex() || !to.input().startsWith(from.input()))
        return {};
    if (selection.kind == Item::Kind::Record ||
        (continues(to.scenario(), from.scenario()) && !to.reading().isScheduled()))
        return selection;
    if (selection.kind == Item::Kind::Step || selection.kind == Item::Kind::Pair)
        return {};
    const Window& window =
        from.history().windows[selection.kind == Item::Kind::Result ? from.history().results[selection.index].window
                                                                    : selection.index];
    const std::optional<std::size_t> index = findWindow(to, window.key, window.bounds());
    return index ? Item{Item::Kind::Window, *index} : Item{};
}

} // namespace

// Both commands swap their state with the document's, so that what a live stream added meanwhile is not lost.

class Document::SettingsEdit : public QUndoCommand {
public:
    SettingsEdit(Document& document, const QString& title, const Settings& settings, QString gesture)
        : QUndoCommand(title), m_document(document), m_other(settings), m_gesture(std::move(gesture)),
          m_gestureCount(document.m_gestureCount), m_movesUntil(settings.until != document.settings().until),
          m_movesFinish(settings.finish != document.settings().finish),
          m_movesStart(settings.start != document.settings().start) {}

    void undo() override { redo(); }

    void redo() override {
        Scenario& scenario = m_document.m_contents.scenario;
        std::swap(scenario.settings, m_other);
        if (!m_movesUntil || m_document.m_live || scenario.until() < scenario.lastArrival())
            scenario.settings.until = m_other.until;
        // A live stream may have set these since.
        if (!m_movesFinish)
            scenario.settings.finish = m_other.finish;
        if (!m_movesStart)
            scenario.settings.start = m_other.start;
        scenario.widenToInput();
        if (scenario.settings.streams.size() != 2)
            scenario.settings.combine = Combine::Union;
        m_document.m_givenUp = false;
        m_document.changed();
    }

    int id() const override { return m_gesture.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const SettingsEdit*>(command);
        return next->m_gesture == m_gesture && next->m_gestureCount == m_gestureCount &&
               next->m_movesUntil == m_movesUntil;
    }

private:
    Document& m_document;
    Settings m_other;
    QString m_gesture;
    int m_gestureCount;
    bool m_movesUntil;
    bool m_movesFinish;
    bool m_movesStart;
};

class Document::ContentsEdit : public QUndoCommand {
public:
    ContentsEdit(Document& document, const QString& title, Scenario scenario)
        : QUndoCommand(title), m_document(document), m_other{std::move(scenario)} {}

    void undo() override { redo(); }

    void redo() override {
        m_document.setLive(false);
        std::swap(m_document.m_contents, m_other);
        m_document.m_editedRow.reset();
        m_document.m_givenUp = false;
        m_document.changed();
    }

private:
    Document& m_document;
    Contents m_other;
};

/// Holds the edit and not the log before it, so that a step costs by the records that it changes.
class Document::RecordsEdit : public QUndoCommand {
public:
    RecordsEdit(Document& document, const QString& title, RecordEdit edit, Scenario after, bool isMove)
        : QUndoCommand(title), m_document(document), m_edit(std::move(edit)), m_settings(std::move(after.settings)),
          m_keys(after.input.keys()), m_gesture(isMove ? std::optional(document.m_gestureCount) : std::nullopt) {}

    bool isOfPresentGesture() const { return m_gesture == m_document.m_gestureCount; }

    int id() const override { return m_gesture ? 2 : -1; }

    bool mergeWith(const QUndoCommand* command) override {
        // Both hold the edits that undo them by now.
        const auto* next = static_cast<const RecordsEdit*>(command);
        if (!isOfPresentGesture() ||
            !std::ranges::equal(m_edit.removed, next->m_edit.inserted, {}, {}, &std::pair<std::size_t, Record>::first))
            return false;
        m_edit.removed = next->m_edit.removed;
        return true;
    }

    void undo() override { redo(); }

    void redo() override {
        Contents& contents = m_document.m_contents;
        EventLog input = contents.scenario.input;
        // A key that the edit brought stays, unused, when it is undone.
        if (m_keys.size() > input.keys().size())
            input.setKeys(m_keys);
        m_edit = input.apply(m_edit);
        m_document.m_editedRow = m_edit.removed.empty() ? std::nullopt : std::optional(m_edit.removed.front());
        contents.scenario.input = std::move(input);
        std::swap(contents.scenario.settings, m_settings);
        std::swap(contents.isExample, m_isExample);
        m_document.m_givenUp = false;
        m_document.changed();
    }

private:
    Document& m_document;
    RecordEdit m_edit;
    Settings m_settings;
    KeyTable m_keys;
    std::optional<int> m_gesture;
    bool m_isExample = false;
};

Document::Document(QObject* parent) : QObject(parent), m_pin(std::make_unique<Pin>(*this)) {
    m_undo.setUndoLimit(kUndoSteps);
    connect(&m_runner, &Worker::busyChanged, this, &Document::runningChanged);
    // Unpinning gives memory back.
    connect(m_pin.get(), &Pin::modeChanged, this, [this] {
        if (m_ranOutOfMemory && !isRunning())
            changed();
    });
    for (const auto signal : {&Document::runChanged, &Document::playheadChanged, &Document::selectionChanged})
        connect(this, signal, this, &Document::displayChanged);
    m_run = std::make_shared<const Run>(simulate({}));
    open({{Settings::forNewInput()}});
}

Document::~Document() = default;

void Document::open(Contents contents, const QString& name, const QString& path) {
    validate(contents.scenario);
    setLive(false);
    m_undo.clear();
    m_contents = std::move(contents);
    m_name = name;
    m_colourBy.reset();
    m_path = path;
    m_saved = scenario();
    m_givenUp = true;
    m_playhead = kMaxWatermark;
    m_keyFilter.reset();
    setFocus({});
    // The old run must not stay on show under the new name, should the new one fail.
    m_runner.cancel();
    m_selection = {};
    m_editedRow.reset();
    m_run = std::make_shared<const Run>(simulate({}));
    changed();
    setFailure(std::nullopt, false);
    emit selectionChanged();
    emit runChanged();
    emit opened();
}

void Document::editSettings(const QString& title, const Settings& settings, const QString& gesture) {
    if (settings == this->settings())
        return;
    validate(Scenario{settings, scenario().input});
    m_undo.push(new SettingsEdit(*this, title, settings, gesture));
}

void Document::editScenario(const QString& title, Scenario scenario) {
    validate(scenario);
    m_undo.push(new ContentsEdit(*this, title, std::move(scenario)));
}

void Document::editRecords(const QString& title, RecordEdit edit, std::optional<std::string_view> key) {
    EventLog keyed = scenario().input.withoutRecords();
    for (auto& [row, record] : edit.inserted) {
        if (key)
            record.key = record.isEvent() ? keyed.intern(*key) : 0;
    }
    pushRecords(title, std::move(edit), keyed.keys(), settingsUntil(scenario().until()), false);
}

void Document::moveRecords(const QString& title, RecordEdit edit, Millis until) {
    pushRecords(title, std::move(edit), scenario().input.keys(), settingsUntil(until), true);
}

void Document::withdrawMoves() {
    const auto* last = dynamic_cast<const RecordsEdit*>(m_undo.command(m_undo.index() - 1));
    if (last == nullptr || !last->isOfPresentGesture())
        return;
    // The stack drops an obsolete step without undoing it, and hands its steps out as constants only.
    auto* step = const_cast<RecordsEdit*>(last);
    step->undo();
    step->setObsolete(true);
    m_undo.undo();
}

void Document::insertRecords(const QString& title, const Scenario& added) {
    if (scenario().input.size() + added.input.size() > limits::kRecords)
        throw InputError({}, tooManyRecords());
    RecordEdit edit;
    for (std::size_t row = 0; row < added.input.size(); ++row)
        edit.inserted.emplace_back(scenario().input.rowsUpTo(added.input.at()[row]) + row, added.input[row]);
    Settings after = settingsUntil(std::max(scenario().until(), added.until()));
    after.restarts = added.settings.restarts;
    after.checkpoint = added.settings.checkpoint;
    pushRecords(title, std::move(edit), added.input.keys(), std::move(after), false);
}

Settings Document::settingsUntil(Millis until) const {
    Settings after = settings();
    after.until = until;
    return after;
}

void Document::pushRecords(const QString& title, RecordEdit edit, const KeyTable& keys, Settings settings,
                           bool isMove) {
    requireNotLive();
    // The new records alone show what the settings must make room for.
    Scenario added{std::move(settings)};
    added.input.setKeys(keys);
    for (const auto& [row, record] : edit.inserted)
        added.input.append(record);
    added.settings.until = std::max(added.until(), added.lastArrival());
    added.widenToInput();
    // But what may follow a partition's begin or end depends on the rest.
    if (scenario().input.hasBeginsOrEnds() || added.input.hasBeginsOrEnds()) {
        Scenario whole{added.settings, scenario().input};
        whole.input.setKeys(keys);
        whole.input.apply(edit);
        validate(whole);
    } else {
        validate(added);
    }
    m_undo.push(new RecordsEdit(*this, title, std::move(edit), std::move(added), isMove));
}

void Document::extend(const QString& title, Scenario scenario) {
    editScenario(title, std::move(scenario));
    setPlayhead(kMaxWatermark);
}

void Document::setLive(bool live) {
    if (std::exchange(m_live, live) != live) {
        updateStale();
        emit liveChanged(live);
    }
}

void Document::requireNotLive() const {
    if (m_live)
        throw InputError({},
                         tr("Records cannot be changed while a live stream is adding to them. Stop the stream first."));
}

void Document::appendLive(const std::function<void(Scenario&)>& append) {
    try {
        append(m_contents.scenario);
    } catch (const std::bad_alloc&) {
        // Some columns may have grown, and others not.
        m_contents.scenario = m_submitted;
        throw;
    }
    m_contents.isExample = false;
    changed();
}

bool Document::isModified() const {
    return !m_saved || m_saved->settings != settings() || m_saved->input.size() != scenario().input.size() ||
           !scenario().input.startsWith(m_saved->input);
}

void Document::markSaved(const Scenario& saved, const QString& path) {
    m_saved = saved;
    m_path = path;
    m_name = QFileInfo(path).fileName();
    m_contents.isExample = false;
    emit fileChanged();
}

void Document::markUnsaved() {
    m_saved.reset();
    m_givenUp = false;
    emit fileChanged();
}

void Document::changed() {
    Worker::Job job = [this, scenario = scenario()](const std::stop_token& stop) -> Worker::Then {
        try {
            return [this, run = m_simulator.run(scenario, stop)] { show(run, true); };
        } catch (const RunError& error) {
            return [this, error] { setFailure(error, false); };
        } catch (const std::bad_alloc&) {
            return [this] { setFailure(std::nullopt, true); };
        }
    };
    // A run that the new one will go on from is not stale.
    if (continues(scenario(), m_submitted))
        m_runner.follow(std::move(job));
    else
        m_runner.replace(std::move(job));
    m_submitted = scenario();
    updateStale();
    emit scenarioChanged();
    emit fileChanged();
}

Document::Focus Document::focus() const {
    return {std::min(m_focus.stage, settings().stages.size() - 1),
            m_focus.stream < settings().streams.size() && settings().streams.size() > 1 ? m_focus.stream
                                                                                        : std::nullopt};
}

void Document::setFocus(Focus focus) {
    if (std::exchange(m_focus, focus) == focus)
        return;
    emit focusChanged();
    if (m_run->atStage(focus.stage).stageIndex() != m_run->stageIndex())
        show(*m_run, false);
}

void Document::show(const Run& job, bool isNew) {
    auto run = std::make_shared<const Run>(job.atStage(m_focus.stage));
    const Item before = std::exchange(m_selection, carriedOver(m_selection, *m_run, *run));
    m_run = std::move(run);
    if (isNew && !isRunning()) {
        const std::optional<std::size_t> edited = std::exchange(m_editedRow, std::nullopt);
        if (const auto row = edited ? m_run->reading().rowOfInput(*edited) : std::nullopt;
            row && m_run->stageIndex() == 0) {
            m_selection = {Item::Kind::Record, *row};
            m_pointedAt = false;
        }
    }
    if (isNew)
        setFailure(std::nullopt, false);
    emit runChanged();
    if (m_selection != before)
        emit selectionChanged();
}

void Document::setFailure(std::optional<RunError> error, bool ranOutOfMemory) {
    const bool hadFailed = hasFailed();
    m_runError = std::move(error);
    m_ranOutOfMemory = ranOutOfMemory;
    updateStale();
    if (hadFailed || hasFailed())
        emit runErrorChanged();
}

void Document::updateStale() {
    const bool stale = hasFailed() || (isRunning() && !(m_live && continues(scenario(), m_run->scenario())));
    if (std::exchange(m_stale, stale) != stale)
        emit staleChanged();
}

QString Document::failure() const {
    return m_runError ? describe(*m_runError).message() : m_ranOutOfMemory ? MemoryAlarm::text() : QString();
}

void Document::requireCurrentRun() const {
    if (!m_stale)
        return;
    throw InputError(
        {},
        hasFailed()
            ? tr("The results are out of date, since the run failed, so nothing was written or copied. Mend the cause first.")
            : tr("The run is not finished, so nothing was written or copied. Try again when it is."));
}

Millis Document::playhead() const {
    return std::clamp(m_playhead, m_run->settings().start, m_run->scenario().until());
}

void Document::setPlayhead(Millis at) {
    // The newest scenario decides, so that a playhead can be set before its run has come.
    const Millis playhead =
        at >= (isRunning() && !m_live ? scenario() : m_run->scenario()).until() ? kMaxWatermark : at;
    if (std::exchange(m_playhead, playhead) != playhead)
        emit playheadChanged();
}

void Document::select(Item selection) {
    setSelection(selection, false);
}

void Document::pointAt(Item selection) {
    setSelection(selection, true);
}

void Document::setSelection(Item selection, bool pointedAt) {
    m_editedRow.reset();
    if (m_selection == selection && m_pointedAt == pointedAt)
        return;
    m_selection = selection;
    m_pointedAt = pointedAt;
    emit selectionChanged();
}

std::optional<std::size_t> Document::selectedRow() const {
    if (m_editedRow && m_run->stageIndex() == 0)
        return m_editedRow;
    return m_selection.kind == Item::Kind::Record && hasRowsOf(*m_run)
               ? std::optional(m_run->inputRowOf(m_selection.index))
               : std::nullopt;
}

bool Document::hasRowsOf(const Run& run) const {
    return run.stageIndex() == 0 && scenario().input.size() == run.scenario().input.size() &&
           scenario().input.startsWith(run.scenario().input);
}

void Document::reveal(Item selection) {
    select(selection);
    emit revealRequested();
}

std::optional<KeyId> Document::keyFilter() const {
    if (!m_keyFilter || !inputHasKeys(*m_run))
        return std::nullopt;
    // A key that no event has matches nothing.
    return m_run->input().keys().find(*m_keyFilter).value_or(kNone);
}

void Document::setKeyFilter(std::optional<std::string> key) {
    m_keyFilter = std::move(key);
    emit displayChanged();
}

void Document::setColourBy(ColourBy by) {
    m_colourBy = by;
    emit displayChanged();
}

void Document::setShowsFuture(bool shows) {
    m_showsFuture = shows;
    emit displayChanged();
}

} // namespace wmlab
