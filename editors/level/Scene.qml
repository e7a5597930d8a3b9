import QtQuick
import QtQuick3D

// The viewport's lights and materials. SceneView fills it with models, and sets these properties.
View3D {
    id: view

    property vector3d eye
    property vector3d forward
    property vector3d rightward
    property vector3d upward
    property quaternion turn
    property real nearPlane
    property real farPlane
    property real fieldOfView
    property real magnification: 1
    property bool orthographic
    property bool shadows
    property bool smoothEdges

    function addBody(shape: Geometry, copies: Instancing, grid: bool): var {
        return body.createObject(world, {"geometry": shape, "instancing": copies, "look": grid ? blockout : plain});
    }

    // Layers with a lower order are drawn first.
    function addLayer(shape: Geometry, order: int): var {
        return layer.createObject(world, {"geometry": shape, "depthBias": 1000 - 100 * order, "look": order === 0 ? sky : decal});
    }

    camera: orthographic ? flatCamera : deepCamera
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: "#2b313b"
        antialiasingMode: view.smoothEdges ? SceneEnvironment.MSAA : SceneEnvironment.NoAA
        antialiasingQuality: SceneEnvironment.High
    }

    Node {
        position: view.eye
        rotation: view.turn

        PerspectiveCamera {
            id: deepCamera
            clipNear: view.nearPlane
            clipFar: view.farPlane
            fieldOfView: view.fieldOfView
        }
        OrthographicCamera {
            id: flatCamera
            clipNear: view.nearPlane
            clipFar: view.farPlane
            horizontalMagnification: view.magnification
            verticalMagnification: view.magnification
        }
    }

    DirectionalLight {
        eulerRotation: Qt.vector3d(-50, -38, 0)
        color: "#fff4e2"
        ambientColor: "white"
        castsShadow: view.shadows
        shadowMapQuality: Light.ShadowMapQualityVeryHigh
        shadowFactor: 60
        shadowFilter: 1
        shadowBias: 0.002
    }

    Node {
        id: world
    }

    component Lit: CustomMaterial {
        property real gridStrength
        vertexShader: "shaders/lit.vert"
        fragmentShader: "shaders/lit.frag"
    }
    component Flat: CustomMaterial {
        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.One
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
    }

    Lit {
        id: blockout
        gridStrength: 1
    }
    Lit {
        id: plain
    }
    Flat {
        id: decal
        vertexShader: "shaders/decal.vert"
        fragmentShader: "shaders/decal.frag"
    }
    Flat {
        id: sky
        property vector3d forward: view.forward
        property vector3d rightward: view.rightward
        property vector3d upward: view.upward
        property bool orthographic: view.orthographic
        vertexShader: "shaders/sky.vert"
        fragmentShader: "shaders/sky.frag"
    }

    Component {
        id: body
        Model {
            property Material look
            materials: look
        }
    }
    Component {
        id: layer
        Model {
            property Material look
            materials: look
            castsShadows: false
            receivesShadows: false
        }
    }
}
