#pragma once

#include <QQuick3DInstancing>

namespace covey {

/// Hands packed InstanceRows to a model.
class InstanceTable : public QQuick3DInstancing {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The render bridge owns them.")
    Q_PROPERTY(int count READ count NOTIFY countChanged)

public:
    int count() const;
    void setRows(const QByteArray& rows);

signals:
    void countChanged();

protected:
    QByteArray getInstanceBuffer(int* instanceCount) override;

private:
    QByteArray rows_;
};

}  // namespace covey
