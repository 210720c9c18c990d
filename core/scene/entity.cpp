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
        fields.add(&EntityHeader::name, "name", "Name", "What the editor calls it.").effect(Effect::Visual);
        fields
            .add(&EntityHeader::parent, "parent", "Parent",
                 "It is placed relative to its parent and, without an agent of its own, rides on it.")
            .names(TextKind::Entity);
        fields.add(&EntityHeader::tags, "tags", "Tags", "Words by which goals can name it, as #tag.")
            .names(TextKind::Id);
        fields.add(&EntityHeader::isTemplate, "template", "Template",
                   "A template does not run; other entities are based on it.");
        fields
            .add(&EntityHeader::basedOn, "basedOn", "Based on",
                 "The template whose components, tags and riding children it has.")
            .names(TextKind::Template);
        fields
            .add(&EntityHeader::importedFrom, "importedFrom", "Imported from",
                 "The model and the node that an import made it of, as in set.glb#Door. Importing that model again "
                 "renews it, unless this is empty.")
            .effect(Effect::Visual);
        fields
            .add(&EntityHeader::seedId, "seedId", "Seed id",
                 "The id from which its random numbers and its order among the entities come. Changing the id in the "
                 "editor sets this to the old one, and so keeps the motion.")
            .names(TextKind::Id)
            .noneMeans("Its id")
            .effect(Effect::Restart);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
