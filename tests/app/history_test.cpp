#include <gmock/gmock.h>

#include "app/editor/document/document.h"
#include "app/editor/inspector/inspector_model.h"
#include "app/editor/outliner/selection_model.h"
#include "app/files/images/images.h"
#include "core/base/random.h"
#include "core/edit/clipboard.h"
#include "core/edit/path_edits.h"
#include "core/edit/transform_edits.h"
#include "core/edit/tree_edits.h"
#include "core/scene/scene_json.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

/// Does what a user might, at random.
class Fidget {
public:
    Fidget(Document& document, int seed)
        : document_(&document),
          selection_(document),
          inspector_(document, selection_),
          random_(seed, "fidget", "test") {}

    void act() {
        const std::string id = anyOf(document_->scene().entities).id();
        const std::string other = anyOf(document_->scene().entities).id();
        selection_.set(random_.unit() < 0.2F && other != id ? Selection::of({id, other}) : Selection{id});
        inspector_.setTime(random_.bits() % 3);
        if (random_.unit() < 0.3F) document_->apply("Arrange", arranged(id, other));
        for (int touches = 0; touches < 3; ++touches) touch(*anyOf(inspector_.rows()));
    }

private:
    template <class List>
    std::ranges::range_value_t<List> anyOf(const List& list) {
        return list[random_.bits() % list.size()];
    }

    Result<Scene> arranged(const std::string& id, const std::string& other) {
        const Scene& scene = document_->scene();
        const World world = startOf(document_->loaded());
        switch (random_.bits() % 6) {
            case 0: return pasted(scene, clipboardOf(scene, {id})).scene;
            case 1:
                return scene.entities.size() > withDescendants(scene, {id}).size() ? withoutEntities(scene, {id})
                                                                                   : scene;
            case 2: return withParent(scene, *document_->resolved(), {id}, other, "");
            case 3: return withTemplateMade(scene, id);
            case 4: return withPathFollowed(scene, id, other);
            default:
                return withTransformChanged(scene, movablesOf(drawListOf(world), {id}),
                                            {.offset = random_.inCube(), .degrees = 40, .factors = {1, 1.2F, 1}}, 1);
        }
    }

    void touch(InspectorRow& row) {
        const QVariantList options = row.options();
        const FieldType type = row.editor().isEmpty() ? FieldType::Record : row.spec().field->type;
        const std::uint32_t whim = random_.bits() % 4;
        if (whim == 0 && row.keying() > 0)
            row.toggleKey();
        else if (whim == 0 && row.isRemovable())
            row.remove();
        else if (whim == 1 && row.isOverride())
            row.applyOverride();
        else if (whim == 1 && row.isMovable())
            row.moveBy(-1);
        else if (!options.isEmpty())
            row.choose(anyOf(options).toMap()["key"].toString());
        else if (type == FieldType::Flag)
            row.flip();
        else if (type == FieldType::Number || type == FieldType::Vector || type == FieldType::Range)
            row.drag(type == FieldType::Number ? "" : "1", random_.between(-30, 30));
        else if (row.isFoldable())
            row.fold();
        inspector_.endDrag();
    }

    Document* document_;
    SelectionModel selection_;
    InspectorModel inspector_;
    Random random_;
};

}  // namespace

TEST(History, UndoingRandomEditsGivesTheFirstBytesAndRedoingThemTheLast) {
    int seed = 0;
    for (const char* sample : {"chase-arena", "reef", "first-flock", "fireworks"}) {
        Document document;
        ASSERT_FALSE(firstError(document.open(samplePath(sample))));
        const std::string first = writeScene(document.scene());
        Fidget fidget(document, ++seed);
        for (int round = 0; round < 120; ++round) {
            fidget.act();
            // What the document keeps from one edit to the next must not change what it finds.
            ASSERT_EQ(describe(resolve(document.scene()).problems()) +
                          describe(missingAssets(document.scene(), *document.resolved(), document.assets())),
                      describe(document.warnings()))
                << sample << round;
        }
        const std::string last = writeScene(document.scene());
        // Only a few ticks, pre-roll or not: random edits can make every fish an obstacle to every other.
        const std::int64_t soon = startOf(document.loaded()).tick() + 3;
        EXPECT_EQ(run({document.scene(), document.resolved()}, soon).hash(), run(load(last), soon).hash());
        int steps = 0;
        for (; !document.undoName().isEmpty(); ++steps) document.undo();
        EXPECT_GT(steps, 100);
        EXPECT_EQ(writeScene(document.scene()), first);
        while (!document.redoName().isEmpty()) document.redo();
        EXPECT_EQ(writeScene(document.scene()), last);
    }
}

}  // namespace covey::test
