#include "app/editor/outliner/outliner_model.h"

#include <QLocale>
#include <algorithm>
#include <functional>
#include <unordered_map>

#include "app/editor/document/document.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {
namespace {

enum Role : int { EntityRole = Qt::UserRole, LabelRole, IconRole, DepthRole, MembersRole };

QString iconOf(const Components& has) {
    const std::initializer_list<std::pair<bool, const char*>> kinds{
        {has.cache && !has.cache->file.empty(), "video"},
        {has.text.has_value(), "text"},
        {has.controller.has_value(), "controller"},
        {has.spawner.has_value(), "flock"},
        {has.agent.has_value(), "agent"},
        {has.path.has_value(), "path"},
        {has.cloth.has_value(), "cloth"},
        {has.obstacle.has_value(), "obstacle"},
        {has.wind.has_value(), "wind"},
        {has.volume.has_value(), "volume"},
        {has.link.has_value(), "link"},
        {has.emitter.has_value(), "emitter"},
        {has.camera.has_value(), "camera"},
        {has.light.has_value(), "light"},
        {has.sound.has_value(), "sound"},
        {has.music.has_value(), "music"},
        {has.appearance && !has.appearance->model.empty(), "obstacle"},
        {true, "entity"}};
    return std::ranges::find_if(kinds, [](const auto& kind) { return kind.first; })->second;
}

bool mentions(const Entity& entity, const QString& text) {
    QString words = QString::fromStdString(entity.label() + ' ' + entity.id());
    for (const Value& tag : entity.json()["tags"].items()) words += QString::fromStdString(" #" + tag.text());
    return words.contains(text, Qt::CaseInsensitive);
}

/// Whether its row, and those of any that are based on it, would be the same.
bool isListedAlike(const Entity& a, const Entity& b) {
    const auto hasSameKind = [](const Value::Member& x, const Value::Member& y) {
        return x.key == y.key && x.value.isNull() == y.value.isNull() &&
               ((x.key != "spawner" && x.key != "cache") || x.value == y.value);
    };
    return a == b ||
           (a.id() == b.id() && a.label() == b.label() && a.parent() == b.parent() && a.basedOn() == b.basedOn() &&
            a.isTemplate() == b.isTemplate() && a.json()["tags"] == b.json()["tags"] &&
            std::ranges::equal(a.components().members(), b.components().members(), hasSameKind));
}

}  // namespace

OutlinerModel::OutlinerModel(const Document& document) : document_(&document) {
    connect(&document, &Document::sceneChanged, this, [this] {
        if (!std::ranges::equal(listed_, document_->scene().entities, isListedAlike)) rebuild();
    });
    rebuild();
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Row& row = rows_.at(index.row());
    switch (role) {
        case EntityRole: return row.entity;
        case LabelRole: return row.label;
        case IconRole: return row.iconName;
        case DepthRole: return row.depth;
        case MembersRole: return row.members;
        default: return {};
    }
}

QHash<int, QByteArray> OutlinerModel::roleNames() const {
    return {{EntityRole, "entity"},
            {LabelRole, "label"},
            {IconRole, "iconName"},
            {DepthRole, "depth"},
            {MembersRole, "members"}};
}

int OutlinerModel::rowOf(const QString& entity) const {
    return int(std::ranges::find(rows_, entity, &Row::entity) - rows_.begin());
}

QString OutlinerModel::entityAt(int row) const { return rows_[std::clamp(row, 0, rowCount() - 1)].entity; }

void OutlinerModel::search(const QString& text) {
    searched_ = text.trimmed();
    rebuild();
}

std::vector<std::string> OutlinerModel::between(const QString& first, const QString& last) const {
    std::vector<std::string> ids;
    const int from = std::clamp(rowOf(first), 1, rowCount());
    const int to = std::min(rowOf(last), rowCount() - 1);
    for (int row = std::max(std::min(from, to), 1); row <= std::min(std::max(from, to), rowCount() - 1); ++row)
        ids.push_back(rows_[row].entity.toStdString());
    if (from > to) std::ranges::reverse(ids);
    return ids;
}

std::vector<OutlinerModel::Row> OutlinerModel::layOut() const {
    std::unordered_map<std::string_view, std::vector<const Entity*>> children;
    for (const Entity& entity : document_->scene().entities) children[entity.parent()].push_back(&entity);
    const ResolvedScene& resolved = *document_->resolved();

    std::vector<Row> rows{{"", tr("Scene"), "settings"}};
    const std::function<void(std::string_view, int)> addChildren = [&](std::string_view parent, int depth) {
        for (const Entity* entity : children[parent]) {
            Row& row = rows.emplace_back(Row{QString::fromStdString(entity->id()),
                                             QString::fromStdString(entity->label()).simplified(), "template", depth});
            if (const std::optional<EntityIndex> index = resolved.find(entity->id()); index && !entity->isTemplate()) {
                const Components& has = *resolved.entities[*index].components;
                row.iconName = iconOf(has);
                if (has.spawner) row.members = QLocale().toString(qulonglong{has.members()});
            }
            const std::size_t count = rows.size();
            addChildren(entity->id(), depth + 1);
            if (rows.size() == count && !searched_.isEmpty() && !mentions(*entity, searched_)) rows.pop_back();
        }
    };
    addChildren("", 1);
    return rows;
}

void OutlinerModel::rebuild() {
    const std::vector<Row> rows = layOut();
    listed_ = document_->scene().entities;

    // Only the rows that differ are replaced, so the view keeps its place.
    const auto [oldFirst, newFirst] = std::ranges::mismatch(rows_, rows);
    const auto [oldLast, newLast] = std::mismatch(rows_.rbegin(), std::make_reverse_iterator(oldFirst), rows.rbegin(),
                                                  std::make_reverse_iterator(newFirst));
    const int first = int(oldFirst - rows_.begin());
    if (oldFirst != oldLast.base()) {
        beginRemoveRows({}, first, int(oldLast.base() - rows_.begin()) - 1);
        rows_.erase(oldFirst, oldLast.base());
        endRemoveRows();
    }
    if (newFirst != newLast.base()) {
        beginInsertRows({}, first, int(newLast.base() - rows.begin()) - 1);
        rows_.insert(rows_.begin() + first, newFirst, newLast.base());
        endInsertRows();
    }
}

}  // namespace covey
