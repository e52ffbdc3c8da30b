#include "app/panels/why/findings_panel.h"

#include "app/document/background/failure_alarm.h"
#include "app/document/background/tasks.h"
#include "app/document/document.h"
#include "app/widgets/user_text.h"
#include "core/analysis/diagnosis/assumptions.h"
#include "core/analysis/diagnosis/verdict.h"

namespace wmlab {

FindingsPanel::FindingsPanel(Document& document, Tasks& tasks)
    : m_document(document), m_tasks(tasks), m_work(document, [this] { return examination(); }) {
    setObjectName("findings");
    setAccessibleName(tr("Findings"));

    connect(&document, &Document::runChanged, this, &FindingsPanel::runChanged);
    connect(&m_work.worker(), &Worker::failed, this,
            [this](const std::exception_ptr& failure) { present({{{failureText(failure)}}}); });
    runChanged();
}

void FindingsPanel::showEvent(QShowEvent* /*event*/) {
    if (m_document.run()->scenario().origin.unit == TimeUnit::Seconds)
        m_work.startAfter(0);
}

void FindingsPanel::runChanged() {
    if (m_document.isLive()) {
        // A live stream never pauses, so it is examined now and then.
        if (!isBusy())
            m_work.startAfter(1000);
        return;
    }

    // On a long input this takes several runs, which would slow a slider that is still moving.
    const bool isLong = m_document.run()->scenario().input.size() > 20'000;
    m_work.startAfter(isLong ? 400 : 0);
    if (isLong) {
        present({{{tr("Looking for causes…")}}});
        emit verdictChanged({}, {});
        emit counted(0);
    }
}

Worker::Job FindingsPanel::examination() {
    return [this, run = m_document.run(), shown = isVisible()](const std::stop_token& stop) -> Worker::Then {
        const Verdict verdict = verdictOn(*run, {}, stop);
        std::vector<CardContent> contents;
        contents.reserve(verdict.findings.size());
        for (const Finding& finding : verdict.findings)
            contents.push_back(cardFor(run, finding, verdict.texts[contents.size()]));
        const int count = static_cast<int>(contents.size());
        CardContent worst = count > 0 ? contents.front() : CardContent();
        worst.buttons.push_back(reportButton());
        if (!verdict.leftOut.isComplete())
            contents.insert(
                contents.begin(),
                CardContent{{LeftOut::headline(), verdict.leftOut.importantTexts() << LeftOut::consequence(), true}});
        else if (contents.empty())
            contents.push_back({{tr("No findings"), verdict.allClear}});
        contents.front().buttons.push_back(reportButton());
        const CardContent guesses = guessesCard(run, verdict);
        if (!verdict.trials.empty())
            contents.push_back(guesses);
        if (const std::optional<UnmultipliedRun> slow = shown ? withoutMultiplying(*run, stop) : std::nullopt)
            contents.push_back(secondsCard(slow->text));
        if (!verdict.notes.isEmpty())
            contents.push_back({{tr("Worth knowing"), verdict.notes}});
        contents.push_back({.explanation = {tr("Assumed")}, .notes = verdict.assumptions});
        return [this, run, contents, count, worst, guesses] {
            present(contents);
            emit counted(count);
            emit verdictChanged(worst, guesses);
            if (run != m_document.run())
                runChanged();
        };
    };
}

CardButton FindingsPanel::reportButton() {
    return {"report", tr("Report…"), [this](Document& /*document*/) { emit reportRequested(); }};
}

CardContent FindingsPanel::guessesCard(const std::shared_ptr<const Run>& run, const Verdict& verdict) {
    CardContent content;
    for (const Trial& trial : verdict.trials) {
        content.explanation.title = verdict.findings.empty() ? tr("No findings, but that rests on a guess")
                                                             : tr("The verdict rests on a guess");
        content.explanation.sentences << trialText(trial, verdict.summary);
        const QString label = trial.guess == Trial::Guess::RecordTimestamp ? tr("Try %1").arg(plainLabel(trial.value))
                              : trial.guess == Trial::Guess::LiveReading   ? tr("Try the file's order")
                                                                           : tr("Try partitions: %1").arg(trial.value);
        content.buttons.push_back({"tryGuess", label, [label, run, scenario = trial.scenario](Document& document) {
                                       if (document.run() == run && !document.isStale())
                                           document.editScenario(label, scenario);
                                   }});
    }
    return content;
}

CardContent FindingsPanel::cardFor(const std::shared_ptr<const Run>& run, const Finding& finding,
                                   const FindingText& text) {
    CardContent content{.explanation = {text.title, text.sentences, true, text.exact},
                        .code = text.code,
                        .table = {text.headings, text.asItIs, text.choices, text.rejected}};
    for (std::size_t index = 0; const Choice& choice : finding.choices) {
        content.applies.push_back(settingsButton("fix", text.choices[index++].label, run->settings(), choice.settings));
        content.applies.back().label = tr("Apply");
    }
    const auto show = [this, run, at = finding.at, item = finding.item, stage = finding.stage](Document& document) {
        if (document.run() != run && !isContinuationOf(document.run()->scenario(), run->scenario()))
            return;
        emit plotRequested();
        if (stage != document.focus().stage)
            document.setFocus({stage});
        document.setPlayhead(at);
        if (item)
            document.reveal(item);
    };
    content.buttons.push_back({"showFinding", tr("Show where"), show});
    return content;
}

CardContent FindingsPanel::secondsCard(const QString& text) {
    // Made again on demand, since a second copy of a long input is too big to keep for a button.
    const auto show = [this](Document& document) {
        const QString title = tr("Read seconds as milliseconds");
        m_tasks.write(title, [&document, title, run = document.run()](const Progress& progress) -> Worker::Then {
            return [&document, title, run, slow = withoutMultiplying(*run, progress.stop)] {
                if (slow && document.run() == run)
                    document.editScenario(title, slow->scenario);
            };
        });
    };
    return {.explanation = {tr("Times were read as seconds"), {text}},
            .buttons = {{"showUnmultiplied", tr("Show it without"), show}},
            .code = ".withTimestampAssigner((event, recordTime) -> event.timestamp * 1000L)"};
}

void FindingsPanel::present(std::vector<CardContent> contents) {
    while (m_cards.size() < contents.size())
        add(m_cards.emplace_back(new Card(m_document, "findingCard")));
    contents.resize(m_cards.size());
    for (std::size_t index = 0; index < m_cards.size(); ++index)
        m_cards[index]->present(std::move(contents[index]));
}

} // namespace wmlab
