#include "app/document/baseline.h"

#include "app/document/document.h"
#include "core/formats/api_rules.h"
#include "core/formats/validation.h"
#include "core/text/input_error.h"

namespace wmlab {
namespace {

/// Throws InputError.
Settings counterpartOf(Settings settings, Baseline::Mode mode) {
    if (mode == Baseline::Mode::OtherApi)
        return withApi(settings, settings.api == Api::Sql ? Api::DataStream : Api::Sql);
    settings.flink = settings.flink == FlinkVersion::V2_2 ? FlinkVersion::V1_20 : FlinkVersion::V2_2;
    return settings;
}

} // namespace

Baseline::Baseline(Document& document) : m_document(document) {
    connect(&document, &Document::runChanged, this, &Baseline::update);
    connect(&document, &Document::opened, this, [this] { setMode(Mode::Off); });
    connect(&m_worker, &Worker::failed, this, [this] {
        m_compared = nullptr;
        emit comparedChanged();
    });
    connect(this, &Baseline::comparedChanged, &document, &Document::displayChanged);
}

void Baseline::setMode(Mode mode) {
    m_mode = mode;
    m_keptRun = mode == Mode::KeptRun ? m_document.run() : nullptr;
    m_worker.cancel();
    update();
    setCompared(nullptr);
    emit modeChanged();
}

QString Baseline::problem() const {
    try {
        const Scenario& scenario = m_document.run()->scenario();
        validate({counterpartOf(scenario.settings, m_mode), scenario.input});
        return {};
    } catch (const InputError& error) {
        return error.problem();
    }
}

void Baseline::update() {
    if (m_mode == Mode::Off)
        return;
    if (!problem().isEmpty()) {
        m_worker.cancel();
        m_compared = nullptr;
        emit comparedChanged();
        return;
    }
    Worker::Job job = [this, mode = m_mode, kept = m_keptRun,
                       run = m_document.run()](const std::stop_token& stop) -> Worker::Then {
        auto before = kept ? std::make_shared<const Run>(kept->atStage(run->stageIndex())) : nullptr;
        if (!before) {
            try {
                before = std::make_shared<const Run>(rerun(*run, counterpartOf(run->settings(), mode), stop));
            } catch (const RunError&) {
                return [this] { setCompared(nullptr); };
            }
        }
        const auto compared =
            std::make_shared<const ComparedRuns>(ComparedRuns{before, run, compare(*before, *run, stop)});
        return [this, compared] { setCompared(compared); };
    };
    // A live stream would cancel every comparison before it was done.
    if (m_document.isLive())
        m_worker.follow(std::move(job));
    else
        m_worker.replace(std::move(job));
}

void Baseline::setCompared(std::shared_ptr<const ComparedRuns> compared) {
    if (m_compared != compared) {
        m_compared = std::move(compared);
        emit comparedChanged();
    }
}

} // namespace wmlab
