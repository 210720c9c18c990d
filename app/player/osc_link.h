#pragma once

#include <deque>
#include <map>
#include <set>

#include <QHostAddress>
#include <QUdpSocket>

#include "app/player/osc_messages.h"

namespace covey {

class PlaybackController;

/// Takes OSC messages into a run as commands, which are logged as any input is, and sends out what happens in it.
class OscLink : public QObject {
public:
    explicit OscLink(PlaybackController& playback);

    std::optional<Problem> listen(const QHostAddress& address, quint16 port);
    /// That it listens on, or 0.
    quint16 port() const { return input_.localPort(); }
    /// `host` is an address, or a name, which is looked up once.
    std::optional<Problem> sendTo(const QString& host, quint16 port);

private:
    void receive();
    void report();
    void reportEvents();
    void send(const OscMessage& message);
    /// Unless the last one to its address was the same.
    void sendIfNew(const OscMessage& message);

    PlaybackController* playback_;
    QUdpSocket input_;
    QUdpSocket output_;
    QHostAddress listener_;
    quint16 listenerPort_ = 0;
    std::deque<OscCommand> waiting_;    ///< Until the first tick.
    std::set<std::string> complaints_;  ///< The addresses that have had a warning.
    std::map<std::string, OscMessage> sent_;
    std::int64_t reportedTick_ = 0;  ///< Of the last events that were sent.
};

}  // namespace covey
