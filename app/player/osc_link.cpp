#include "app/player/osc_link.h"

#include <QHostInfo>
#include <QNetworkDatagram>

#include "app/files/scene_file.h"
#include "app/playback/playback_controller.h"
#include "core/present/sliders.h"

namespace covey {
namespace {

// A sender that floods must take neither all the memory nor all of the window's time.
constexpr std::size_t mostComplaints = 100;
constexpr int mostPacketsAtOnce = 500;
constexpr std::size_t mostWaitingCommands = 1000;
/// More in one picture would overflow a listener's socket, which would lose the other messages too.
constexpr int mostEventsAtOnce = 200;

}  // namespace

OscLink::OscLink(PlaybackController& playback) : playback_(&playback) {
    connect(&input_, &QUdpSocket::readyRead, this, &OscLink::receive);
    connect(playback_, &PlaybackController::snapshotChanged, this, &OscLink::receive);
    connect(playback_, &PlaybackController::snapshotChanged, this, &OscLink::report);
}

std::optional<Problem> OscLink::listen(const QHostAddress& address, quint16 port) {
    if (!input_.bind(address, port, QUdpSocket::DontShareAddress))
        return Problem{"", QString("cannot listen on port %1 of %2: %3")
                               .arg(port)
                               .arg(address.toString(), input_.errorString())
                               .toStdString()};
    playback_->setEndless();
    return std::nullopt;
}

std::optional<Problem> OscLink::sendTo(const QString& host, quint16 port) {
    listener_ = QHostAddress(host);
    if (listener_.isNull())
        // Most programs that speak OSC listen only on IPv4.
        for (const QHostAddress& found : QHostInfo::fromName(host).addresses())
            if (listener_.protocol() != QAbstractSocket::IPv4Protocol) listener_ = found;
    if (listener_.isNull()) return Problem{"", "there is no host \"" + host.toStdString() + '"'};
    listenerPort_ = port;
    playback_->measureFlocks();
    return std::nullopt;
}

void OscLink::receive() {
    for (int packets = 0;
         packets < mostPacketsAtOnce && input_.state() == QAbstractSocket::BoundState && input_.hasPendingDatagrams();
         ++packets) {
        const QByteArray packet = input_.receiveDatagram().data();
        if (!playback_->scene()) continue;
        for (const OscMessage& message : decodeOsc({packet.data(), std::size_t(packet.size())})) {
            const Result<OscCommand> command = commandOfOsc(message, *playback_->scene());
            if (command) waiting_.push_back(*command);
            if (waiting_.size() > mostWaitingCommands) waiting_.pop_front();
            if (command || complaints_.size() >= mostComplaints || !complaints_.insert(message.address).second)
                continue;
            const QByteArray shown = QByteArray::fromStdString(message.address.substr(0, 200)).toPercentEncoding("/");
            printProblems({{shown.toStdString(), command.problems().front().message, Severity::Warning}}, "OSC");
        }
    }
    // At tick 0 a property starts the run again, which a replay would do in another order.
    if (playback_->transport().playheadTick() == 0) return;
    for (OscCommand& command : std::exchange(waiting_, {}))
        std::visit([&](auto& kind) { playback_->post(std::move(kind)); }, command);
}

void OscLink::report() {
    if (listenerPort_ == 0) return;
    const DrawList& list = *playback_->snapshot()->list;
    for (const Slider& slider : slidersOf(list.parameters))
        sendIfNew({"/covey/property/" + slider.entity + '/' + slider.id, {slider.value}});
    // Scenery that has never moved is not worth a message.
    list.parameters.forEachChanged([&](EntityIndex entity) {
        const Vec3 place = list.poses[entity].place.origin;
        const std::string address = "/covey/target/" + list.entity(entity).id;
        if (!list.entity(entity)->hasMembers() &&
            (place != list.scene().entities[entity].start.origin || sent_.contains(address)))
            sendIfNew({address, {double(place.x), double(place.y), double(place.z)}});
    });
    for (const auto& [id, flock] : playback_->report().flocks) {
        sendIfNew({"/covey/target/" + id, {double(flock.center.x), double(flock.center.y), double(flock.center.z)}});
        sendIfNew({"/covey/flock/" + id, {std::int32_t(flock.count), double(flock.speed), double(flock.density)}});
    }
    reportEvents();
}

void OscLink::reportEvents() {
    const std::int64_t tick = playback_->snapshot()->list->tick;
    // A run that has gone back has its events anew.
    const std::int64_t last = tick < reportedTick_ ? 0 : reportedTick_;
    reportedTick_ = tick;
    int room = playback_->isPlaying() && !playback_->transport().isSeeking() ? mostEventsAtOnce : 0;
    for (const LoggedEvent& event : playback_->events().events())
        if (event.tick > last && event.tick <= tick && room-- > 0)
            send({"/covey/event/" + event.name,
                  {event.entity, std::int32_t(event.index), event.detail, event.value, double(event.position.x),
                   double(event.position.y), double(event.position.z)}});
}

void OscLink::send(const OscMessage& message) {
    output_.writeDatagram(QByteArray::fromStdString(encodeOsc(message)), listener_, listenerPort_);
}

void OscLink::sendIfNew(const OscMessage& message) {
    if (std::exchange(sent_[message.address], message) != message) send(message);
}

}  // namespace covey
