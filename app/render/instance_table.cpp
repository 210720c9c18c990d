#include "app/render/instance_table.h"

#include "core/drawing/instance_row.h"

namespace covey {

static_assert(sizeof(InstanceRow) == sizeof(QQuick3DInstancing::InstanceTableEntry));

int InstanceTable::count() const { return int(rows_.size() / qsizetype(sizeof(InstanceRow))); }

void InstanceTable::setRows(const QByteArray& rows) {
    // What stands still is not sent to the GPU again.
    if (rows == rows_) return;
    const bool isSameCount = rows.size() == rows_.size();
    rows_ = rows;
    markDirty();
    if (!isSameCount) emit countChanged();
}

QByteArray InstanceTable::getInstanceBuffer(int* instanceCount) {
    if (instanceCount) *instanceCount = count();
    return rows_;
}

}  // namespace covey
