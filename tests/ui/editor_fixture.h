#pragma once

#include <gtest/gtest.h>

#include "app/editor/editor.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "core/schema/fields/codec.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"
#include "tests/ui/driver.h"

namespace covey::test {

/// The editor's window, open on an empty scene.
class EditorWindow : public testing::Test {
protected:
    EditorWindow() : editor(folder.path("player")) {}
    explicit EditorWindow(const QString& player) : editor(player) {}

    const Scene& scene() { return editor.document()->scene(); }
    const DrawList& shown() { return *editor.playback()->snapshot()->list; }
    const RunTotals& totals() { return editor.playback()->report().totals; }
    QString selected() { return editor.selection()->entity(); }
    Value valueAt(const QString& path) { return *fieldValue(scene(), path.toStdString()); }
    Vec3 vectorAt(const QString& path) { return decoded<Vec3>(valueAt(path)); }

    void waitForTick(std::int64_t tick) {
        waitUntil([&] { return shown().tick >= tick; }, "a tick");
    }

    Folder folder;
    Editor editor;
    Driver user{"Covey/Editor/EditorWindow.qml", editor, *editor.playback()};
};

}  // namespace covey::test
