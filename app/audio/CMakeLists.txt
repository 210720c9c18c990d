covey_qml_module(audio_output URI Covey.Audio FOLDER audio
    PUBLIC covey_audio Qt6::Quick
    PRIVATE cubeb::cubeb
    USES Covey.Controls)
