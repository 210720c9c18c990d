#include "core/scene/entity.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

Entity::Entity(Value json) {
    auto data = std::make_shared<Data>(
        Data{json["id"].text(), json["parent"].text(), json["basedOn"].text(), json["template"].flag()});
    data->json = std::move(json);
    data_ = std::move(data);
}

const std::string& Entity::label() const {
    const std::string& name = json()["name"].text();
    return name.empty() ? id() : name;
}

const TypeDescriptor& EntityHeader::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<EntityHeader> fields("entity", "Entity", "One thing in the scene.");
        fields
            .add(&EntityHeader::id, "id", "Id",
                 "Names the entity in field paths, references, exports and a game's code.")
            .names(TextKind::Id);
        fields.add(&EntityHeader::name, "name", "Name", "The entity's name in the editor.").effect(Effect::Visual);
        fields
            .add(&EntityHeader::parent, "parent", "Parent",
                 "The entity is placed relative to its parent, and moves with it unless it has its own agent.")
            .names(TextKind::Entity);
        fields.add(&EntityHeader::tags, "tags", "Tags", "Goals and conditions can target the entity by these, as #tag.")
            .names(TextKind::Id);
        fields.add(&EntityHeader::isTemplate, "template", "Template",
                   "A template does not run; other entities are based on it.");
        fields
            .add(&EntityHeader::basedOn, "basedOn", "Based on",
                 "The template whose components, tags and attached children this entity inherits.")
            .names(TextKind::Template);
        fields
            .add(&EntityHeader::importedFrom, "importedFrom", "Imported from",
                 "The source file and node, as in set.glb#Door. Importing that file again updates this entity, unless "
                 "this is empty.")
            .effect(Effect::Visual);
        fields
            .add(&EntityHeader::seedId, "seedId", "Original id",
                 "Seeds the entity's random numbers and sets its order. Changing the id in the editor puts the old one "
                 "here, so the motion stays the same.")
            .names(TextKind::Id)
            .noneMeans("Same as id")
            .effect(Effect::Restart);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
