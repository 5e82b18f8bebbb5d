//! Writes VTK XML: data sets with their arrays appended raw, and the indices that list them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use blockyard_mesh::{ArrayView, Association, Block, CellList, Extent, Faces, Mesh, NumberType, Shape, Shaped};
use quick_xml::escape::escape;
use rayon::prelude::*;

use super::{POLY_LISTS, TYPE_NAMES, data_tag};

const CHUNK_BYTES: usize = 32 << 10;
const BYTE_ORDER: &str = if cfg!(target_endian = "big") { "BigEndian" } else { "LittleEndian" };

/// Whether arrays are compressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// They are not.
    None,
    /// With zlib, as VTK does by default.
    Zlib,
}

fn kind<A>(mesh: &Mesh<A>) -> (&'static str, &'static str) {
    match mesh {
        Mesh::Image { .. } => ("ImageData", "vti"),
        Mesh::Rectilinear { .. } => ("RectilinearGrid", "vtr"),
        Mesh::Curvilinear { .. } => ("StructuredGrid", "vts"),
        Mesh::Unstructured { .. } => ("UnstructuredGrid", "vtu"),
        Mesh::Poly { .. } => ("PolyData", "vtp"),
    }
}

/// The extension that VTK expects of a file with this mesh.
pub fn vtk_extension<A>(mesh: &Mesh<A>) -> &'static str {
    kind(mesh).1
}

/// Writes a .pvd from each step's time and file name.
pub fn vtk_collection(out: &mut impl Write, steps: &[(f64, String)]) -> io::Result<()> {
    writeln!(out, "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n<Collection>")?;
    for (time, file) in steps {
        writeln!(out, r#"  <DataSet timestep="{time}" file="{}"/>"#, escape(file))?;
    }
    writeln!(out, "</Collection>\n</VTKFile>")
}

/// Writes a .vtm from each element's name and the file names of its blocks.
pub fn vtk_multiblock(out: &mut impl Write, elements: &[(&str, Vec<String>)]) -> io::Result<()> {
    writeln!(
        out,
        "<?xml version=\"1.0\"?>\n<VTKFile type=\"vtkMultiBlockDataSet\" version=\"1.0\">\n<vtkMultiBlockDataSet>"
    )?;
    for (index, (name, files)) in elements.iter().enumerate() {
        writeln!(out, r#"  <Block index="{index}" name="{}">"#, escape(*name))?;
        for (index, file) in files.iter().enumerate() {
            writeln!(out, r#"    <DataSet index="{index}" file="{}"/>"#, escape(file))?;
        }
        writeln!(out, "  </Block>")?;
    }
    writeln!(out, "</vtkMultiBlockDataSet>\n</VTKFile>")
}

/// Writes one block as the kind of file that [`vtk_extension`] names.
pub fn vtk_data_set(out: &mut impl Write, block: &Block<ArrayView<'_>>, compression: Compression) -> io::Result<()> {
    let tag = kind(&block.mesh).0;
    let has_face_table =
        matches!(&block.mesh, Mesh::Unstructured { faces: Some(faces), .. } if matches!(**faces, Faces::Table { .. }));
    let version = if has_face_table { "2.3" } else { "2.2" };
    let compressor = if compression == Compression::Zlib { r#" compressor="vtkZLibDataCompressor""# } else { "" };
    writeln!(out, r#"<?xml version="1.0"?>"#)?;
    writeln!(
        out,
        r#"<VTKFile type="{tag}" version="{version}" byte_order="{BYTE_ORDER}" header_type="UInt64"{compressor}>"#
    )?;
    let (whole, piece) = attributes(&block.mesh);
    let mut writer = Writer { out, compression, appended: Vec::new(), offset: 0 };
    writeln!(writer.out, "<{tag}{whole}>")?;
    writer.values(block, Association::Field)?;
    writeln!(writer.out, "<Piece{piece}>")?;
    writer.values(block, Association::Point)?;
    writer.values(block, Association::Cell)?;
    writer.mesh(&block.mesh)?;
    let Writer { out, appended, .. } = writer;
    write!(out, "</Piece>\n</{tag}>\n<AppendedData encoding=\"raw\">\n_")?;
    appended.iter().try_for_each(|bytes| out.write_all(bytes))?;
    writeln!(out, "\n</AppendedData>\n</VTKFile>")
}

/// The attributes of the data set's tag, and those of its piece.
fn attributes(mesh: &Mesh<ArrayView<'_>>) -> (String, String) {
    fn attribute<T: ToString>(key: &str, numbers: &[T]) -> String {
        format!(r#" {key}="{}""#, numbers.iter().map(T::to_string).collect::<Vec<_>>().join(" "))
    }
    let extents = |extent: &Extent| (attribute("WholeExtent", &[extent]), attribute("Extent", &[extent]));
    let points = attribute("NumberOfPoints", &[mesh.point_count()]);
    match mesh {
        Mesh::Image { extent, geometry } => {
            let (whole, piece) = extents(extent);
            let placed = [
                ("Origin", &geometry.origin[..]),
                ("Spacing", &geometry.spacing),
                ("Direction", geometry.direction.as_flattened()),
            ];
            (whole + &placed.map(|(key, numbers)| attribute(key, numbers)).concat(), piece)
        }
        Mesh::Rectilinear { extent, .. } | Mesh::Curvilinear { extent, .. } => extents(extent),
        Mesh::Unstructured { .. } => (String::new(), points + &attribute("NumberOfCells", &[mesh.cell_count()])),
        Mesh::Poly { lists, .. } => {
            let count = |(list, tag): (&Option<_>, _)| {
                attribute(&format!("NumberOf{tag}"), &[list.as_ref().map_or(0, CellList::count)])
            };
            (String::new(), points + &lists.iter().zip(POLY_LISTS).map(count).collect::<String>())
        }
    }
}

/// Files have the ends of lists, without the leading zero.
fn list_arrays<'a>(list: &CellList<ArrayView<'a>>, names: [&'a str; 2]) -> [(&'a str, ArrayView<'a>); 2] {
    let shape = Shape { tuples: list.count(), ..list.offsets.shape() };
    let ends = ArrayView::from_bytes(shape, &list.offsets.bytes()[shape.number_type.bytes()..]);
    [(names[0], list.connectivity), (names[1], ends)]
}

struct Writer<'a, W> {
    out: W,
    compression: Compression,
    appended: Vec<Cow<'a, [u8]>>,
    offset: usize,
}

impl<'a, W: Write> Writer<'a, W> {
    fn values(&mut self, block: &Block<ArrayView<'a>>, association: Association) -> io::Result<()> {
        let values = block.values.iter().filter(|value| value.association == association);
        let mut attributes = BTreeMap::new();
        values
            .clone()
            .for_each(|value| attributes.extend(value.attributes.iter().map(|(_, key)| (key, escape(&*value.name)))));
        let attributes: String = attributes.iter().map(|(key, name)| format!(r#" {key}="{name}""#)).collect();
        self.section_with(data_tag(association), &attributes, values.map(|value| (&*value.name, value.array)))
    }

    fn mesh(&mut self, mesh: &Mesh<ArrayView<'a>>) -> io::Result<()> {
        const NAMES: [&str; 2] = ["connectivity", "offsets"];
        if let Some(&points) = mesh.points() {
            self.section("Points", [("Points", points)])?;
        }
        match mesh {
            Mesh::Image { .. } | Mesh::Curvilinear { .. } => Ok(()),
            Mesh::Rectilinear { axes, .. } => self.section("Coordinates", ["x", "y", "z"].into_iter().zip(*axes)),
            Mesh::Unstructured { cells, types, faces, .. } => {
                let mut arrays = [&list_arrays(cells, NAMES)[..], &[("types", *types)]].concat();
                match faces.as_deref() {
                    Some(Faces::Stream { stream, ends }) => arrays.extend([("faces", *stream), ("faceoffsets", *ends)]),
                    Some(Faces::Table { faces, cells }) => {
                        arrays.extend(list_arrays(faces, ["face_connectivity", "face_offsets"]));
                        arrays.extend(list_arrays(cells, ["polyhedron_to_faces", "polyhedron_offsets"]));
                    }
                    None => {}
                }
                self.section("Cells", arrays)
            }
            Mesh::Poly { lists, .. } => {
                let mut present = POLY_LISTS.iter().zip(&**lists).filter_map(|(tag, list)| Some((tag, list.as_ref()?)));
                present.try_for_each(|(tag, list)| self.section(tag, list_arrays(list, NAMES)))
            }
        }
    }

    fn section<'n>(&mut self, tag: &str, arrays: impl IntoIterator<Item = (&'n str, ArrayView<'a>)>) -> io::Result<()> {
        self.section_with(tag, "", arrays)
    }

    fn section_with<'n>(
        &mut self,
        tag: &str,
        attributes: &str,
        arrays: impl IntoIterator<Item = (&'n str, ArrayView<'a>)>,
    ) -> io::Result<()> {
        writeln!(self.out, "<{tag}{attributes}>")?;
        for (name, array) in arrays {
            let Shape { number_type, components, tuples } = array.shape();
            let (type_name, _) =
                TYPE_NAMES.iter().find(|(_, known)| *known == number_type).expect("every type has a name");
            let (tag, tuples) = match number_type {
                NumberType::Text => ("Array", memchr::memchr_iter(0, array.bytes()).count()),
                _ => ("DataArray", tuples),
            };
            let (name, offset) = (escape(name), self.offset);
            write!(self.out, r#"  <{tag} type="{type_name}" Name="{name}" NumberOfComponents="{components}""#)?;
            writeln!(self.out, r#" NumberOfTuples="{tuples}" format="appended" offset="{offset}"/>"#)?;
            self.append(array.bytes());
        }
        writeln!(self.out, "</{tag}>")
    }

    fn append(&mut self, bytes: &'a [u8]) {
        let (header, data): (Vec<usize>, Vec<Cow<'a, [u8]>>) = match self.compression {
            Compression::None => (vec![bytes.len()], vec![bytes.into()]),
            Compression::Zlib => {
                let chunks: Vec<_> =
                    bytes.par_chunks(CHUNK_BYTES).map_init(libdeflater::Compressor::default, deflate).collect();
                let sizes = [chunks.len(), CHUNK_BYTES, bytes.len() % CHUNK_BYTES];
                (sizes.into_iter().chain(chunks.iter().map(|chunk| chunk.len())).collect(), chunks)
            }
        };
        let header = header.into_iter().flat_map(|word| (word as u64).to_ne_bytes()).collect();
        for piece in [Cow::Owned(header)].into_iter().chain(data) {
            self.offset += piece.len();
            self.appended.push(piece);
        }
    }
}

fn deflate(compressor: &mut libdeflater::Compressor, chunk: &[u8]) -> Cow<'static, [u8]> {
    let mut packed = vec![0; compressor.zlib_compress_bound(chunk.len())];
    let length = compressor.zlib_compress(chunk, &mut packed).expect("the bound leaves room");
    packed.truncate(length);
    packed.into()
}
