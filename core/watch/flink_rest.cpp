#include "core/watch/flink_rest.h"

#include "core/base/parallel.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QTimer>

namespace wmlab {

FlinkRest::FlinkRest(const QString& address, std::stop_token stop) : m_stop(std::move(stop)) {
    static const QRegularExpression jobId("[0-9a-f]{32}");
    const QString text = address.normalized(QString::NormalizationForm_KC).trimmed();
    const QUrl url(text.contains("://") ? text : "http://" + text);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https"))
        throw InputError(
            {}, Tr::tr("This is not the address of Flink's web UI. Write it like this: http://localhost:8081."));
    m_base = url.adjusted(QUrl::RemoveQuery | QUrl::RemoveFragment);
    m_base.setPath(m_base.path().remove(QRegularExpression("/+$")));
    m_jobId = jobId.match(url.fragment()).captured();
    m_network.setProxy(QNetworkProxy::NoProxy);
    // A standby JobManager may send to the leader, but only the user says which host is asked.
    m_network.setRedirectPolicy(QNetworkRequest::SameOriginRedirectPolicy);
}

QJsonDocument FlinkRest::get(const QString& path, const QByteArray& query) {
    constexpr qint64 kMostBytes = qint64{32} << 20;
    QUrl url = m_base;
    url.setPath(url.path() + path);
    url.setQuery(query.isEmpty() ? QString() : QString::fromLatin1(query), QUrl::StrictMode);
    const std::unique_ptr<QNetworkReply> reply(m_network.get(QNetworkRequest(url)));
    reply->setReadBufferSize(kMostBytes + 1);
    QEventLoop loop;
    QTimer look;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&look, &QTimer::timeout, &loop, &QEventLoop::quit);
    look.start(50);
    for (const QDeadlineTimer deadline(10'000); !reply->isFinished() && reply->bytesAvailable() <= kMostBytes;
         loop.exec()) {
        throwIfStopped(m_stop);
        if (deadline.hasExpired())
            throw InputError(
                address(),
                Tr::tr(
                    "The server did not finish its answer within 10 s. Check the address, and that Flink is running."));
    }
    if (reply->bytesAvailable() > kMostBytes)
        throw InputError(address(), Tr::tr("The server's answer is larger than the limit of 32 MiB."));
    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 401 || status == 403)
        throw InputError(
            address(),
            Tr::tr("The server needs a login. Write the address like this: http://USER:PASSWORD@HOST:8081."));
    if (reply->error() != QNetworkReply::NoError && status / 100 < 3)
        throw InputError(address(),
                         Tr::tr("The server cannot be reached: %1. Check the address, and that Flink is running.")
                             .arg(reply->errorString()));
    QJsonDocument answer = QJsonDocument::fromJson(reply->readAll());
    if (status != 200 || answer.isNull())
        throw InputError(
            address(),
            Tr::tr("The answer, with status %1, does not come from Flink. Give the address of the JobManager's web UI.")
                .arg(status));
    return answer;
}

} // namespace wmlab
