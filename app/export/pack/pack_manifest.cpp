#include "app/export/pack/pack_manifest.h"

#include "app/files/whole_file.h"
#include "core/schema/json/envelope.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

constexpr std::string_view manifestFormat = "covey-pack";
constexpr int manifestVersion = 1;

}  // namespace

Result<PackManifest> PackManifest::of(const QDir& folder) {
    PackManifest manifest;
    manifest.folder_ = folder;
    if (!isOccupied(folder.filePath(fileName))) return manifest;
    const Result<std::string> text = readWholeFile(folder.filePath(fileName), "a pack's manifest");
    const Result<Json> json = text ? readJson(*text) : text.problems();
    if (const std::optional<Problem> fault =
            json ? checkEnvelope(json->value, "manifest", manifestFormat, manifestVersion) : json.problems().front())
        return Problem{fileName, fault->text() + "; delete this file, or choose another folder"};
    for (const auto& [name, entry] : json->value["files"].members())
        manifest.record(QString::fromStdString(name), {entry["source"].text(), entry["content"].text()});
    return manifest;
}

std::string PackManifest::sourceOf(const QString& path) { return digestOf(realPathOf(path).toStdString()); }

PackManifest::Verdict PackManifest::verdictOn(const QString& name, const Entry& wanted) const {
    for (QString parent = QFileInfo(name).path(); parent != "."; parent = QFileInfo(parent).path())
        if (const QString place = folder_.filePath(parent); isOccupied(place) && !QFileInfo(place).isDir())
            return Verdict::Taken;
    if (!isOccupied(folder_.filePath(name))) return Verdict::Write;
    const std::string present = digestOfFile(folder_.filePath(name));
    const auto entry = entries_.find(name);
    const bool isUntouched = entry != entries_.end() && entry->second.content == present;
    if (isUntouched && entry->second.source == wanted.source)
        return present == wanted.content ? Verdict::Keep : Verdict::Write;
    // Equal bytes are not enough, since their owner may change them.
    return sourceOf(folder_.filePath(name)) == wanted.source ? Verdict::Keep : Verdict::Taken;
}

std::string PackManifest::text() const {
    Value::Object files;
    for (const auto& [name, entry] : entries_)
        files.push_back({name.toStdString(), Value::Object{{"source", entry.source}, {"content", entry.content}}});
    return writeJson(Value::Object{{"format", manifestFormat}, {"version", manifestVersion}, {"files", files}});
}

}  // namespace covey
