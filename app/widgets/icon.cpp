#include "app/widgets/icon.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace wmlab {
namespace {

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString path) : m_path(std::move(path)) {}

    QIconEngine* clone() const override { return new TintedIcon(m_path); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(m_path).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(),
                         QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                                       QPalette::Text));
        return result;
    }

private:
    QString m_path;
};

} // namespace

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(":/icons/" + name + ".svg"));
}

} // namespace wmlab
