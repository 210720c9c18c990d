#pragma once

#include <QObject>
#include <QTimer>

#include "app/editor/shot/background_work.h"
#include "core/run/check_run.h"

namespace covey {

class Document;

/// Runs the whole of a scene that has checks or layers in the background, anew after each edit.
class Review : public QObject {
    Q_OBJECT

public:
    explicit Review(const Document& document);

    /// Of the scene as it is now. Nothing until that has been run.
    const std::optional<CheckReport>& report() const { return report_; }

signals:
    void changed();

private:
    void outdate();
    void run();

    const Document* document_;
    std::optional<CheckReport> report_;
    QTimer restTimer_;  ///< A drag makes many edits, and only the last is run.
    BackgroundWork work_;
};

}  // namespace covey
