find_package(SDL2 REQUIRED)
covey_qml_module(playback URI Covey.Playback FOLDER playback
    PUBLIC covey_audio_output covey_render covey_shell covey_transport
    PRIVATE covey_gpu SDL2::SDL2
    USES Covey.Audio Covey.Controls Covey.Render QtQuick3D)
