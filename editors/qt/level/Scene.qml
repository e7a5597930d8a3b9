pragma ComponentBehavior: Bound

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
    property real daylight: 1
    property real blur
    property real focusDistance
    property real cut: 1e9 // The level's solids are left out above this height.
    property vector4d peephole // A point, and the radius of the hole in front of it.
    property bool xRay
    property bool wireframe
    readonly property bool outlined: xRay || wireframe || orthographic

    function addBody(shape: Geometry, copies: Instancing, look: var): var {
        return body.createObject(world, Object.assign({"geometry": shape, "instancing": copies}, look));
    }

    function addEdges(shape: Geometry, copies: Instancing): var {
        return edges.createObject(world, {"geometry": shape, "instancing": copies, "look": edge});
    }

    function addLamp(): var {
        return lamp.createObject(world);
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
        effects: view.blur > 0 ? [lens] : []
    }

    // Qt's own depth of field corrupts the heap, by declaring a Texture inside a TextureInput.
    Effect {
        id: lens

        property real sharpAt: view.focusDistance
        property real strength: view.blur

        passes: Pass {
            shaders: Shader {
                stage: Shader.Fragment
                shader: "shaders/lens.frag"
            }
        }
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
        id: sun

        eulerRotation: Qt.vector3d(-50, -38, 0)
        color: "#fff4e2"
        ambientColor: "white"
        castsShadow: view.shadows
        shadowMapQuality: Light.ShadowMapQualityVeryHigh

        // Qt 6.8 fits the map to the view, and takes the bias and the blur in metres. Qt 6.4 fits it to the level.
        readonly property real reach: Math.max(60, 3 * view.focusDistance)
        Component.onCompleted: Object.assign(sun, "pcfFactor" in sun ? {
            "shadowFactor": 90,
            "shadowMapFar": Qt.binding(() => view.orthographic ? view.farPlane : sun.reach),
            "shadowBias": Qt.binding(() => sun.reach * 0.0012),
            "pcfFactor": Qt.binding(() => sun.reach * 0.0003)
        } : {"shadowFactor": 60, "shadowBias": 0.002, "shadowFilter": 1})
    }

    Node {
        id: world
    }

    component Sheet: Texture {
        objectName: "texture"
        generateMipmaps: true
        mipFilter: Texture.Linear
    }

    component Flat: CustomMaterial {
        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.One
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
    }

    Flat {
        id: decal
        property real cut: view.cut
        vertexShader: "shaders/decal.vert"
        fragmentShader: "shaders/decal.frag"
    }
    Flat {
        id: edge
        property real cut: view.cut
        property vector4d ink: view.xRay || view.wireframe ? Qt.vector4d(0.56, 0.61, 0.68, 0.7) : Qt.vector4d(0.03, 0.04, 0.05, 0.8)
        vertexShader: "shaders/edge.vert"
        fragmentShader: "shaders/edge.frag"
    }

    Flat {
        id: sky
        property vector3d forward: view.forward
        property vector3d rightward: view.rightward
        property vector3d upward: view.upward
        property bool orthographic: view.orthographic
        property real daylight: view.daylight
        vertexShader: "shaders/sky.vert"
        fragmentShader: "shaders/sky.frag"
    }

    Component {
        id: body

        Model {
            id: model

            property TextureData pixels
            property TextureData normalPixels
            property TextureData metalPixels
            property TextureData emissionPixels
            property bool matte // It has none of those three, and no shine, so the shader skips them.
            property vector4d finish // Metalness, roughness, the normal map's scale, and 1 if it is unlit.
            property vector3d emission
            property bool grid
            property bool twoSided
            property vector3d alpha // The cutoff, the opacity, and 1 if it is blended.

            property bool ofLevel // Figures are never sliced or seen through.
            readonly property bool ghostly: ofLevel && view.xRay
            readonly property bool blended: alpha.z !== 0 || ghostly
            visible: !(ofLevel && view.wireframe)
            castsShadows: !blended

            materials: CustomMaterial {
                property bool gridded: model.grid
                property vector3d alpha: model.alpha
                property real daylight: view.daylight
                property real cut: model.ofLevel ? view.cut : 1e9
                property vector3d eye: model.ofLevel && view.peephole.w > 0 ? view.eye : Qt.vector3d(0, 0, 0)
                property vector4d peephole: model.ofLevel ? view.peephole : Qt.vector4d(0, 0, 0, 0)
                property real opacity: model.ghostly ? 0.16 : 1
                property TextureInput picture: TextureInput { texture: sheet }
                property bool matte: model.matte
                property vector4d finish: model.finish
                property vector3d emission: model.emission
                property TextureInput normal_map: TextureInput { texture: normalSheet }
                property TextureInput metal_map: TextureInput { texture: metalSheet }
                property TextureInput emission_map: TextureInput { texture: emissionSheet }

                cullMode: model.twoSided ? Material.NoCulling : Material.BackFaceCulling
                sourceBlend: model.ghostly ? CustomMaterial.One : model.blended ? CustomMaterial.SrcAlpha : CustomMaterial.NoBlend
                destinationBlend: !model.blended ? CustomMaterial.NoBlend : CustomMaterial.OneMinusSrcAlpha
                // A texture's solid parts must hide what is behind them, as leaves and hair do.
                // Only with a pre-pass does Qt leave discarded pixels, such as those above the cut, out of the shadows.
                depthDrawMode: model.ghostly ? Material.NeverDepthDraw : view.shadows && cut < 1e9 && !model.blended ? Material.OpaquePrePassDepthDraw : model.alpha.y === 1 ? Material.AlwaysDepthDraw : Material.OpaqueOnlyDepthDraw
                vertexShader: "shaders/lit.vert"
                fragmentShader: "shaders/lit.frag"
            }

            // Qt corrupts the heap if these are declared inside their TextureInputs.
            Sheet { id: sheet; textureData: model.pixels }
            Sheet { id: normalSheet; textureData: model.normalPixels }
            Sheet { id: metalSheet; textureData: model.metalPixels }
            Sheet { id: emissionSheet; textureData: model.emissionPixels }
        }
    }

    Component {
        id: edges

        Model {
            property Material look
            materials: [look]
            visible: view.outlined
            castsShadows: false
            receivesShadows: false
        }
    }

    Component {
        id: lamp

        // lit.frag reads the share of the radius back out of this fade.
        PointLight {
            property real radius: 1

            quadraticFade: 10 / (radius * radius)
        }
    }
    Component {
        id: layer
        Model {
            property Material look
            materials: [look]
            castsShadows: false
            receivesShadows: false
        }
    }
}
